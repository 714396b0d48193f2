// The code that the simulated agents write, and what the gates make of it. Each task has a file of its own.

import type { Rev } from '../../src/core/base/primitives.js';
import type { AgentOutcome, Work } from '../../src/core/schema/values/agent-outcome.js';
import { asKnown, knownFailure, withSameAsBase } from '../../src/core/schema/values/base-failures.js';
import type { CheckDefinition } from '../../src/core/schema/values/check-definition.js';
import { type CheckResult, fromFindings } from '../../src/core/schema/values/check-result.js';
import { BLOB, failed, PASSED } from '../../tests/support/story.js';
import type { Files, Git } from './git.js';
import type { Behaviour } from './scenario.js';

/** All that fails only in a fresh copy, and the work of the proof's task if a later snapshot lost it. */
function mendsFor(broken: CheckDefinition, files: Files): Files {
  const lost = broken.kind === 'proof' && !hasWorkOf(broken.command, files) ? [broken.command] : [];
  const names = [...filesThatAre('stale', files), ...filesThatAre('meddling', files), ...lost];
  return Object.fromEntries(names.map((name) => [name, 'mended']));
}

/** `mark` makes the edit differ from every other. A good one also mends what its task was reopened for. */
export function edit(
  git: Git,
  from: Rev,
  task: string,
  behaviour: Behaviour,
  mark: string,
  broken?: CheckDefinition,
): Work {
  const files = git.filesOf(from.tree);
  const mended = broken && behaviour === 'good' ? mendsFor(broken, files) : {};
  const broke = [...filesThatAre('marked', files), ...(files.legacy === 'broken' ? ['legacy'] : [])];
  if (task.startsWith('sync'))
    broke.push(...(['clashing', 'stale', 'meddling'] as const).flatMap((kind) => filesThatAre(kind, files)));
  const resolved = behaviour === 'good' ? Object.fromEntries(broke.map((name) => [name, 'mended'])) : {};
  const own = { [task]: `${behaviour} ${mark}` };
  const shared = behaviour === 'conflicting' ? { shared: `${task} ${mark}` } : {};
  const rev =
    behaviour === 'idle' ? from : git.commit({ ...files, ...mended, ...resolved, ...own, ...shared }, from.commit);
  return { rev, patch: BLOB, files: [task], lines: 1 };
}

const LAST_LINES: Partial<Record<Behaviour, string>> = {
  blocked: 'BLOCKED: it cannot be done',
  disputing: 'DISPUTE: the test is wrong',
};

export function answerOf(behaviour: Behaviour): Pick<AgentOutcome, 'excerpt' | 'failure'> {
  return {
    excerpt: LAST_LINES[behaviour] ?? 'All done!',
    failure: behaviour === 'crashing' ? { kind: 'crashed', message: 'the agent exited with code 1' } : undefined,
  };
}

export const filesThatAre = (behaviour: Behaviour | 'marked', files: Files) =>
  Object.keys(files).filter((name) => files[name]?.startsWith(behaviour));

/** Two clashing files merge cleanly, and are red only together. */
export const isGreen = (files: Files) =>
  filesThatAre('red', files).length === 0 && filesThatAre('clashing', files).length < 2;

export const newSuspects = (before: Files, after: Files) =>
  filesThatAre('suspect', after).filter((name) => after[name] !== before[name]);

/** Whether a task's file has a fault that its own tests miss. */
export const isFaulty = (task: string, files: Files) => /^(?:incomplete|disputing)/.test(files[task] ?? '');

/** It finds every fault and keeps every disputed test, makes up a fault in `slandered` work, and justifies the rest. */
export function examine(task: string, files: Files, doubts: number): Pick<AgentOutcome, 'value' | 'tests'> {
  if (files[task]?.startsWith('baffling')) return { value: { verdict: 'unsure' } };
  if (!isFaulty(task, files) && !files[task]?.startsWith('slandered')) {
    const rulings = Array.from({ length: doubts }, (_, index) => ({ doubt: index + 1, justified: true }));
    return { value: { verdict: 'accept', rulings } };
  }
  const path = `${task}.test`;
  const value = { verdict: 'reject', counterexamples: [{ file: path, requirement: task }] };
  return { value, tests: [{ named: path, file: { path, blob: BLOB } }] };
}

export const hasWorkOf = (task: string, files: Files) => Object.keys(files).some((name) => name.startsWith(task));

/** In a warm worktree both pass. In a fresh copy a stale file fails the tests, and a meddling one other tasks' proofs. */
function failsOnlyClean(definition: CheckDefinition, files: Files) {
  if (definition.kind === 'test') return filesThatAre('stale', files).length > 0;
  return definition.kind === 'proof' && filesThatAre('meddling', files).some((name) => name !== definition.command);
}

export function check(git: Git, definition: CheckDefinition, tree: string, isClean: boolean): CheckResult {
  const files = git.filesOf(tree);
  const isCompared = 'onBase' in definition;
  if (definition.kind === 'build' && files.legacy === 'broken')
    return isCompared ? withSameAsBase('build', failed()) : failed();
  if (definition.kind === 'conflict-markers' && filesThatAre('marked', files).length > 0) return failed();
  if (isClean && failsOnlyClean(definition, files)) return failed('module not found');
  if (definition.kind === 'test' && !isGreen(files)) return failed();
  if (definition.kind === 'test' && files.legacy === 'known')
    return isCompared ? asKnown(failed(), [knownFailure(['test'], 'legacy')]) : failed();
  if (definition.kind === 'proof' && !hasWorkOf(definition.command, files)) return failed();
  if (definition.kind === 'objection')
    return isFaulty(definition.requirement, files) ? PASSED : { status: 'not-applicable', summary: 'it passes' };
  if (definition.kind === 'counterexample' && isFaulty(definition.requirement, files)) {
    const [rule, severity] = definition.disputed
      ? (['disputed', 'suspect'] as const)
      : (['counterexample', 'error'] as const);
    return fromFindings([{ rule, severity, file: definition.file.path, message: 'it fails' }], '');
  }
  if (definition.kind !== 'review') return PASSED;
  const suspects = newSuspects(git.filesOf(definition.base), files);
  return fromFindings(
    suspects.map((file) => ({ rule: 'fitted', severity: 'suspect', file, message: 'it looks fitted' })),
    'fine',
  );
}
