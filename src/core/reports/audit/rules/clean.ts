import { trieGet, trieValues } from '../../../base/trie.js';
import type { CheckDefinition } from '../../../schema/values/check-definition.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { checkName, lintChecks } from '../../../schema/values/gates.js';
import type { State } from '../../../state/model/state.js';
import type { Trial } from '../../../state/model/trial.js';
import { settledInRun } from '../../../state/selectors/rulings.js';
import { allTasks, findTask, taskCount } from '../../../state/selectors/tasks.js';
import { excusedIn } from '../../../state/selectors/trials.js';
import { isAcceptable } from './evidence.js';
import type { Rules } from './rule.js';

const nameOf = (check: CheckDefinition): string =>
  check.kind === 'proof' ? `proof ${check.command}` : checkName(check);

function passedClean({ checks, evidence }: Trial, waived: readonly Finding[]): string[] {
  return checks.flatMap(({ definition, reused }, place) => {
    const result = evidence[place]?.result;
    const mayExcuse = definition.kind === 'test' && definition.perTest?.excuse.length;
    return result && isAcceptable(result, waived) && reused === undefined && !mayExcuse ? [nameOf(definition)] : [];
  });
}

export const NO_CLEAN_CHECK = 'the run is DONE, though its final tree has not passed a clean check';

export function lacksCleanCheck(state: State): boolean {
  if (taskCount(state) === 0) return false;
  const proofs = allTasks(state).flatMap(({ definition }) => definition.proof ?? []);
  const needed = [
    'build',
    'test',
    ...lintChecks(state.scope.toolchain).map(checkName),
    ...proofs.map((command) => `proof ${command}`),
  ];
  const waived = settledInRun(state);
  return !trieValues(state.trials).some((trial) => {
    if (!trial.clean || trial.subject.tree !== state.head.tree || trial.id < state.amendedAt) return false;
    const passed = new Set(passedClean(trial, [...waived, ...excusedIn(trial)]));
    return needed.every((name) => passed.has(name));
  });
}

/** The final tree passed alone in a fresh copy, and only a failure there or a person reopens a task. */
export const cleanRules: Rules = {
  *'run.finished'(before, entry) {
    if (entry.data.status === 'DONE' && entry.v >= 2 && lacksCleanCheck(before)) yield NO_CLEAN_CHECK;
  },

  *'effect.claimed'(before, { data }) {
    const running = [...trieValues(before.otherEffects), ...trieValues(before.agentEffects, before.options.concurrency)]
      .filter(({ id, owner }) => id === data.effect || owner !== undefined)
      .filter(({ request }) => request.kind === 'checks' || request.kind === 'agent');
    const hasClean = running.some(({ request }) => request.kind === 'checks' && request.clean);
    if (hasClean && running.length > 1) yield 'a clean trial runs beside another check or an agent';
  },

  *'task.reopened'(before, { data }) {
    if (findTask(before, data.task)?.status !== 'DONE') yield `task "${data.task}" is reopened, though it is not DONE`;
    const trial = trieGet(before.trials, data.verdict?.trial ?? 0);
    const hasFailed = trial?.clean && trial.evidence.some((evidence) => evidence?.result.status === 'failed');
    if (data.check && !hasFailed) yield `task "${data.task}" is reopened for a clean check that did not fail`;
  },
};
