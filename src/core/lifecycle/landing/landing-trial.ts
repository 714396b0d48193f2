import type { CheckDefinition, CheckKind } from '../../schema/values/check-definition.js';
import type { Attempt } from '../../state/model/attempt.js';
import type { State } from '../../state/model/state.js';
import type { Sync } from '../../state/model/sync.js';
import type { Task } from '../../state/model/task.js';
import { isSameCheck, proofsOf } from '../../state/selectors/clean-check.js';
import { isPlainMerge, openMergeOf } from '../../state/selectors/sync.js';
import { allTasks, taskCount } from '../../state/selectors/tasks.js';
import { checksFor } from '../trials/select.js';

const GATES: readonly CheckKind[] = ['build', 'test', 'lint', 'type'];

function withProofs(checks: readonly CheckDefinition[], proofs: readonly CheckDefinition[]): CheckDefinition[] {
  return checks.toSpliced(checks.findLastIndex(({ kind }) => kind === 'lint' || kind === 'proof') + 1, 0, ...proofs);
}

/** What the base brought is no task's work, so only what was changed after git's own merge is judged as a change. */
function mergeTrial(state: State, task: Task, attempt: Attempt, merge: Sync): ReturnType<typeof landingTrial> {
  const all = checksFor(state, task, attempt, merge.rev.tree, []);
  const own = isPlainMerge(state, task) ? all.filter(({ kind }) => GATES.includes(kind)) : all;
  const { conflicts: files, upstream } = merge;
  const markers = { kind: 'conflict-markers', base: state.head.tree, work: upstream.tree, files } as const;
  const checks = withProofs(
    files.length > 0 ? [markers, ...own] : own,
    proofsOf(allTasks(state).filter(({ status }) => status === 'DONE')),
  );
  // As the last landing, it can be the run's clean check.
  return state.counts.DONE === taskCount(state) - 1 ? { checks, clean: true } : { checks };
}

/** The checks of what a task would land, and whether they run clean. */
export function landingTrial(
  state: State,
  task: Task,
  attempt: Attempt,
  base: string,
  ahead: readonly number[],
): { checks: CheckDefinition[]; clean?: true } {
  const merge = openMergeOf(state, task);
  if (merge) return mergeTrial(state, task, attempt, merge);
  const checks = checksFor(state, task, attempt, base, ahead);
  const broken = task.reopened?.check;
  if (!broken) {
    // With no other landing to blame, this trial can be the run's clean check. A plan may yet add tasks, and an agent
    // in an editor would wait for a new set-up each time that it submits work.
    const isOnlyTask = (state.kind === 'dag' || state.kind === 'check') && taskCount(state) === 1;
    return isOnlyTask ? { checks, clean: true } : { checks };
  }
  const isBroken = (check: CheckDefinition): boolean => isSameCheck(check, broken);
  // An amendment may have taken the proof away since.
  const theirs = checks.some(isBroken) ? [] : proofsOf(allTasks(state)).filter(isBroken);
  return { checks: withProofs(checks, theirs), clean: true };
}
