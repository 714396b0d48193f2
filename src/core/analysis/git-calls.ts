// A gate may ask git what is uncommitted, and check only that. In a fresh clone that is nothing.

/** One git command that a gate ran in its worktree. */
export interface GitCall {
  readonly name: string;
  readonly args: readonly string[];
}

/** How a change is shown as uncommitted. Plain `git diff` shows only the second kind, and `--cached` only the first. */
export type Uncommitted = 'staged' | 'unstaged';

const has = ({ args }: GitCall, flag: RegExp): boolean => args.some((arg) => flag.test(arg));

function revisionsOf({ args }: GitCall): string[] {
  const end = args.indexOf('--');
  return args.slice(0, end < 0 ? undefined : end).filter((arg) => !arg.startsWith('-'));
}

function asksAboutUncommitted(call: GitCall): boolean {
  if (call.name === 'ls-files') return has(call, /^(?:--modified|--others|-[a-z]*[mo][a-z]*)$/);
  if (call.name === 'diff') return !revisionsOf(call).some((rev) => /\.\.(?!\/)/.test(rev));
  return ['status', 'diff-index', 'diff-files'].includes(call.name);
}

const isUnstagedOnly = (call: GitCall): boolean =>
  ['diff-files', 'ls-files'].includes(call.name) ||
  (call.name === 'diff' && !has(call, /^(?:--cached|--staged|HEAD|@)$/));

export const asksGit = (calls: readonly GitCall[]): boolean => calls.some(asksAboutUncommitted);

/** How to show the `changed` files to a gate that made these git calls. Undefined if it did not list changed files. */
export function viewFor(calls: readonly GitCall[], changed: readonly string[]): Uncommitted | undefined {
  const asked = calls.filter(asksAboutUncommitted);
  // As in `generate && git diff --exit-code`. One that names a file needs no list either.
  const isAssertion = (call: GitCall): boolean =>
    has(call, /^--(?:exit-code|quiet)$/) || call.args.some((arg) => changed.includes(arg));
  const listings = asked.filter((call) => !isAssertion(call));
  if (listings.length === 0) return undefined;
  const needsStaged = asked.some((call) => isAssertion(call) || has(call, /^--(?:cached|staged)$/));
  return !needsStaged && listings.some(isUnstagedOnly) ? 'unstaged' : 'staged';
}

/**
 * Empty files beside the changed ones, to test whether a gate fails on any uncommitted file. They have no extension, so
 * that linters ignore them, unless `git status` was given a pattern.
 */
export function probesFor(calls: readonly GitCall[], changed: readonly string[]): string[] {
  const keepsName = calls.some((call) => call.name === 'status' && has(call, /\*/));
  const probe = (name: string): string => (keepsName ? `alembic-probe-${name}` : 'alembic-probe');
  return [...new Set(changed.map((path) => path.replace(/[^/]+$/, probe)))];
}
