import { LIMITS } from '../../base/limits.js';
import { isRefusal, type Refusal, refuse } from '../../base/refusal.js';
import { findGraphFault } from '../../formats/dag/graph.js';
import type { ImportedTask } from '../../schema/events/tasks.js';
import { routeOf } from '../../schema/values/route.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';
import { isLanding } from '../../state/model/attempt.js';
import type { State } from '../../state/model/state.js';
import { chooseAgent } from '../../state/selectors/agents.js';
import { syncOf } from '../../state/selectors/sync.js';
import { allTasks, findTask, taskById } from '../../state/selectors/tasks.js';
import { parkIfUncleared } from '../approvals/park.js';
import type { Decision } from '../decision.js';
import { voidAttempt } from '../pending/withdraw.js';

/** Why these cannot be all the tasks of the run. */
export function findTasksFault(state: State, tasks: readonly TaskDefinition[]): Refusal | undefined {
  if (tasks.length > LIMITS.tasks) {
    return refuse(
      'bad-input',
      `a run may have ${LIMITS.tasks} tasks, not ${tasks.length}`,
      'split the work into several runs',
    );
  }
  const fault = findGraphFault(tasks);
  if (fault || routeOf(state).drivenBy === 'caller') return fault?.refusal;
  // A merge seldom needs its agent.
  const agents = new Set(
    tasks.filter(({ id, prompt }) => prompt !== null && !syncOf(state, id)).map((task) => task.agent),
  );
  return [...agents].map((name) => chooseAgent(state, name)).find(isRefusal);
}

export const AMENDED = {
  code: 'refused',
  message: 'the task changed while it was being worked on',
  hint: 'complete it again',
} as const;

/** Adds tasks to the run, and parks those that may not start unapproved. */
export function declareTasks(
  decision: Decision,
  tasks: TaskDefinition[],
  imported: readonly ImportedTask[] = [],
): Refusal | undefined {
  if (tasks.length === 0) return undefined;
  const fault = findTasksFault(decision.state, [...allTasks(decision.state).map((task) => task.definition), ...tasks]);
  if (fault) return fault;
  for (const { id, parent } of tasks) {
    const whole = parent === undefined ? undefined : findTask(decision.state, parent);
    if (whole?.status === 'DONE' || isLanding(whole?.attempt)) {
      return refuse(
        'refused',
        `task "${id}" is a part of "${parent}", which is DONE`,
        'use depends_on instead of parent',
      );
    }
    if (whole?.attempt) voidAttempt(decision, whole.definition.id, AMENDED);
  }
  decision.emit('tasks.declared', { tasks });
  for (const record of imported) decision.emit('task.imported', record);
  for (const { id } of tasks) parkIfUncleared(decision, taskById(decision.state, id));
  return undefined;
}
