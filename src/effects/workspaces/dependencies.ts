import { hash } from 'node:crypto';
import { constants, existsSync, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { cp, rm, symlink } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import type { CheckResult } from '../../core/checks/result.js';
import { digestOf } from '../../core/digest.js';
import { LOCK_FILES, setupCommand } from '../../core/stacks/setup.js';
import { gateResult } from '../checks/command.js';
import { readNote, replaceFile } from '../files.js';
import { splitNul } from '../git/repo.js';
import type { Checkout } from '../git/snapshot.js';
import { Refused } from '../refused.js';
import { type Job, processesFor } from '../site.js';

const HINT = 'make it work in a fresh clone, or change "setup" in the config and run `alembic amend`';

/** A worktree could not be made ready. Whose fault that is depends on whether the same happens on the base. */
export class SetupFailed extends Refused {
  readonly result: CheckResult;

  constructor(result: CheckResult, hint = HINT) {
    const summary = `set-up failed: ${result.summary}`;
    super('environment', [summary, result.output].filter(Boolean).join('\n'), hint);
    this.result = { ...result, summary, hint };
  }
}

const Installed = z.object({ digest: z.string(), patterns: z.array(z.string()) });
type Installed = z.infer<typeof Installed>;

const INSTALL_FOLDERS = ['node_modules', 'vendor'];

const notePath = (checkout: Checkout): string => `${checkout.index}.installed`;

function installed(checkout: Checkout): Installed | undefined {
  const note = Installed.safeParse(readNote(notePath(checkout))).data;
  const isThere = (pattern: string): boolean => existsSync(join(checkout.dir, pattern.replace(/\\(.)/g, '$1')));
  return note && existsSync(checkout.dir) && note.patterns.every(isThere) ? note : undefined;
}

/** What set-up put into the worktree, as ignore patterns. It outlasts a change of tree, and is no one's work. */
export function installedPatterns(checkout: Checkout): string[] {
  return installed(checkout)?.patterns ?? [];
}

/** Runs set-up if the lock files have changed. With none to run, or when told to, copies what the user installed. */
export async function provideDependencies(job: Job, checkout: Checkout, preferCopy: boolean): Promise<void> {
  const { repo, blobs } = job.site;
  const dir = join(checkout.dir, repo.prefix);
  const lockFiles = LOCK_FILES.filter((name) => existsSync(join(dir, name)));
  const theirs = [...new Set(['', repo.prefix])]
    .flatMap((folder) => INSTALL_FOLDERS.map((name) => `${folder}${name}`))
    .filter((path) => existsSync(join(repo.top, path)));
  const hasOwnTools = theirs.length > 0 || existsSync(join(job.site.root, '.venv'));
  const copies = preferCopy && hasOwnTools && !job.terms.toolchain.setup;
  const command = copies ? undefined : setupCommand(job.terms.toolchain, lockFiles);
  const digest = digestOf({
    command,
    locks: lockFiles.map((name) => hash('sha256', readFileSync(join(dir, name)))),
    copied: command ? [] : theirs.map((path) => statSync(join(repo.top, path)).mtimeMs),
  });
  const before = installed(checkout);
  if (before?.digest === digest) return;

  await rm(notePath(checkout), { force: true });
  if (before) await repo.git(['clean', '-ffdxq'], { checkout });
  if (command) {
    const processes = processesFor(job, { writable: [checkout.dir], secrets: true, network: true });
    const exit = await processes.run({ argv: command, cwd: dir, timeoutSeconds: job.terms.timeoutSeconds });
    if (exit.code !== 0) throw new SetupFailed(await gateResult(command, exit, blobs));
  } else if (theirs.length > 0) {
    await copyInstalled(job, checkout);
  }
  const patterns = command || theirs.length > 0 ? await untrackedPatterns(job, checkout) : [];
  replaceFile(notePath(checkout), JSON.stringify({ digest, patterns }));
}

async function untrackedPatterns({ site: { repo } }: Job, checkout: Checkout): Promise<string[]> {
  const paths = splitNul(await repo.git(['ls-files', '-z', '--others', '--directory'], { checkout }));
  return paths.map((path) => `/${path.replace(/\/$/, '').replace(/[\\*?[ ]/g, '\\$&')}`);
}

/** A copy, never a link: a workspace package's relative link must lead into this worktree, not the user's. */
async function copyInstalled({ site: { repo } }: Job, checkout: Checkout): Promise<void> {
  const patterns = INSTALL_FOLDERS.map((name) => `--exclude=${name}`);
  const listing = await repo.git(['ls-files', '-z', '--others', '--ignored', '--directory', ...patterns]);
  for (const entry of splitNul(listing)) {
    const path = entry.replace(/\/$/, '');
    const [from, to] = [join(repo.top, path), join(checkout.dir, path)];
    const isWanted = INSTALL_FOLDERS.includes(basename(path)) && existsSync(from) && existsSync(dirname(to));
    if (!isWanted || existsSync(to)) continue;
    if (lstatSync(from).isSymbolicLink()) await symlink(realpathSync(from), to);
    else await cp(from, to, { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
  }
}
