import { shortId } from '../../../base/text.js';
import { trieGet } from '../../../base/trie.js';
import type { CheckResult, Finding } from '../../../schema/values/check-result.js';
import type { Attempt } from '../../../state/model/attempt.js';
import { landingTrialOf } from '../../../state/model/attempt.js';
import type { State } from '../../../state/model/state.js';
import type { Task } from '../../../state/model/task.js';
import type { Trial } from '../../../state/model/trial.js';
import { settledFor } from '../../../state/selectors/rulings.js';
import { isPlainMerge, openMergeOf } from '../../../state/selectors/sync.js';
import { allTasks, findTask } from '../../../state/selectors/tasks.js';
import { excusedIn } from '../../../state/selectors/trials.js';
import type { Demand } from './demands.js';
import { demandsOn, meets } from './demands.js';
import type { Rules } from './rule.js';

/** The trial of what the task's current attempt would land, if that is the one named. */
function landingTrial(state: State, task: Task | undefined, id: number | undefined): Trial | undefined {
  return id !== undefined && task?.attempt && landingTrialOf(task.attempt) === id
    ? trieGet(state.trials, id)
    : undefined;
}

export function isAcceptable({ status, findings = [] }: CheckResult, waived: readonly Finding[]): boolean {
  if (status !== 'failed') return status !== 'errored';
  const blocking = findings.filter(({ severity }) => severity === 'error' || severity === 'suspect');
  const isWaived = ({ severity, rule, file, message }: Finding): boolean =>
    severity === 'suspect' && waived.some((one) => one.rule === rule && one.file === file && one.message === message);
  return blocking.length > 0 && blocking.every(isWaived);
}

/** A merge's own change is what differs from git's merge. If there is none, the gates and the proofs are enough. */
function landingDemands(state: State, task: Task, attempt: Attempt): Demand[] {
  const merge = openMergeOf(state, task);
  if (!merge) return demandsOn(state, task.definition, attempt);
  const demands = demandsOn({ ...state, head: merge.rev }, task.definition, attempt);
  const gates = demands.filter(({ kind }) => ['build', 'test', 'lint', 'type'].includes(kind));
  const proofs = allTasks(state).flatMap(({ status, definition }) => (status === 'DONE' && definition.proof) || []);
  return [
    ...(isPlainMerge(state, task) ? gates : demands),
    ...proofs.map((command): Demand => ({ kind: 'proof', command })),
  ];
}

/** Nothing is DONE without evidence for the exact tree that is delivered. */
export const evidenceRules: Rules = {
  *'verdict.reached'(before, { data }) {
    if (data.action !== 'DONE') return;
    const task = findTask(before, data.task);
    const trial = landingTrial(before, task, data.trial);
    const passes = `task "${data.task}" passes`;
    if (!task?.attempt || !trial) return yield `${passes} without evidence: no checks of this attempt are named`;
    if (trial.id < before.amendedAt) yield `${passes} on checks from before the last amendment`;
    if (trial.base !== before.head.tree) yield `${passes} on checks against another base than the run's head`;
    for (const demand of landingDemands(before, task, task.attempt)) {
      if (trial.checks.some(({ definition }) => meets(definition, demand))) continue;
      yield `${passes} without the ${demand.kind} check that the scope asks for`;
    }
    for (const [place, { definition }] of trial.checks.entries()) {
      const result = trial.evidence[place]?.result;
      if (!result) yield `${passes} without evidence: its ${definition.kind} check has no result`;
      else if (!isAcceptable(result, [...settledFor(task), ...excusedIn(trial)]))
        yield `${passes}, but ${definition.kind} ${result.status}`;
    }
  },

  *'task.landed'(before, { data }) {
    const task = findTask(before, data.task);
    const trial = landingTrial(before, task, data.trial);
    if (!trial || task?.verdict?.action !== 'DONE' || task.verdict.trial !== trial.id) {
      yield `task "${data.task}" is DONE without evidence: no passing verdict comes before it`;
    } else if (trial.subject.tree !== data.rev.tree) {
      yield `task "${data.task}" landed tree ${shortId(data.rev.tree)}, but its evidence is for ${shortId(trial.subject.tree)}`;
    } else if (trial.base !== before.head.tree) {
      yield `task "${data.task}" landed on another base than it was checked against`;
    }
  },

  *'task.imported'(before, { data, at }) {
    const isFirstBatch = at === before.startedAt && before.last.at === at && before.counts.RUNNING === 0;
    const isOfDag = before.kind === 'execute' || before.kind === 'dag';
    if (!isOfDag || !isFirstBatch || findTask(before, data.task)?.attempts !== 0) {
      yield `task "${data.task}" is imported, which only the start of a DAG's run can do`;
    }
  },
};
