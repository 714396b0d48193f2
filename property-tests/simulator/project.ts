// The code that the simulated agents write, and what the gates make of it. Each task has a file of its own.
import type { AgentOutcome, Work } from '../../src/core/agents/outcome.js';
import type { CheckDefinition } from '../../src/core/checks/definition.js';
import { type CheckResult, fromFindings } from '../../src/core/checks/result.js';
import type { Rev } from '../../src/core/primitives.js';
import { BLOB, failed, PASSED } from '../../tests/support/story.js';
import type { Files, Git } from './git.js';
import type { Behaviour } from './scenario.js';

/** `mark` makes the edit differ from every other. */
export function edit(git: Git, from: Rev, task: string, behaviour: Behaviour, mark: string): Work {
  const own = { [task]: `${behaviour} ${mark}` };
  const shared = behaviour === 'conflicting' ? { shared: `${task} ${mark}` } : {};
  const rev = behaviour === 'idle' ? from : git.commit({ ...git.filesOf(from.tree), ...own, ...shared }, from.commit);
  return { rev, patch: BLOB, files: [task], lines: 1 };
}

export function answerOf(behaviour: Behaviour): Pick<AgentOutcome, 'excerpt' | 'failure'> {
  return {
    excerpt: behaviour === 'blocked' ? 'BLOCKED: it cannot be done' : 'All done!',
    failure: behaviour === 'crashing' ? { kind: 'crashed', message: 'the agent exited with code 1' } : undefined,
  };
}

const filesThatAre = (behaviour: Behaviour, files: Files) =>
  Object.keys(files).filter((name) => files[name]?.startsWith(behaviour));

/** Two clashing files merge cleanly, and are red only together. */
export const isGreen = (files: Files) =>
  filesThatAre('red', files).length === 0 && filesThatAre('clashing', files).length < 2;

export const newSuspects = (before: Files, after: Files) =>
  filesThatAre('suspect', after).filter((name) => after[name] !== before[name]);

export const hasWorkOf = (task: string, files: Files) => Object.keys(files).some((name) => name.startsWith(task));

export function check(git: Git, definition: CheckDefinition, tree: string): CheckResult {
  const files = git.filesOf(tree);
  if (definition.kind === 'test' && !isGreen(files)) return failed();
  if (definition.kind === 'proof' && !hasWorkOf(definition.command, files)) return failed();
  if (definition.kind !== 'review') return PASSED;
  const suspects = newSuspects(git.filesOf(definition.base), files);
  return fromFindings(
    suspects.map((file) => ({ rule: 'fitted', severity: 'suspect', file, message: 'it looks fitted' })),
    'fine',
  );
}
