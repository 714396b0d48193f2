import { digestOf } from '../../base/digest.js';
import { type Refusal, refuse } from '../../base/refusal.js';
import type { CommandData } from '../../schema/commands/table.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';
import { isLanding } from '../../state/model/attempt.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { allTasks, findTask, taskAt, taskById } from '../../state/selectors/tasks.js';
import { parkIfUncleared } from '../approvals/park.js';
import type { Decision } from '../decision.js';
import { voidAttempt } from '../pending/withdraw.js';
import { AMENDED, findTasksFault } from './declare.js';
import { findOverridesFault } from './overrides.js';

/** The definitions that differ from the run's. */
function changedTasks(state: State, tasks: readonly TaskDefinition[]): TaskDefinition[] {
  return tasks.filter((definition) => {
    const task = findTask(state, definition.id);
    return task && digestOf(task.definition) !== digestOf(definition);
  });
}

/** A DONE task stays DONE when its wording changes, but not when what it must pass does. */
function mustBeRedone({ status, definition: old }: Task, next: TaskDefinition): boolean {
  const demands = ({ proof, tests, heldOut }: TaskDefinition): string => digestOf([proof, tests, heldOut]);
  return status !== 'DONE' || demands(old) !== demands(next);
}

/** The removed tasks, and the subtasks that they were split into. */
function withSubtasks(state: State, removed: readonly string[], kept: ReadonlySet<string>): Set<string> {
  const gone = new Set(removed.filter((id) => findTask(state, id)));
  for (const { definition } of allTasks(state)) {
    if (definition.parent !== undefined && gone.has(definition.parent) && !kept.has(definition.id))
      gone.add(definition.id);
  }
  return gone;
}

export function amendScope(
  decision: Decision,
  { scope, tasks = [], removed, reason }: CommandData<'amend'>,
): Refusal | undefined {
  const before = decision.state;
  const listed = new Set(tasks.map((task) => task.id));
  const gone = withSubtasks(before, removed, listed);
  const changed = changedTasks(before, tasks);
  const added = tasks.filter(({ id }) => !findTask(before, id));
  const redone = changed.filter((next) => mustBeRedone(taskById(before, next.id), next)).map(({ id }) => id);
  if (digestOf(scope) === digestOf(before.scope) && changed.length + added.length + gone.size === 0) return undefined;

  const clash = findOverridesFault(scope, before.options.overrides);
  if (clash) return { ...clash, hint: 'this run was started with that flag: resume it with another, then amend' };

  const others = allTasks(before).flatMap(({ definition }) =>
    listed.has(definition.id) || gone.has(definition.id) ? [] : [definition],
  );
  const fault = findTasksFault({ ...before, scope }, [...others, ...tasks]);
  if (fault) return fault;
  const unsettled = new Set([...redone, ...gone, ...[...added, ...changed].flatMap((task) => task.parent ?? [])]);
  const disturbed = before.active
    .map((slot) => taskAt(before, slot))
    .filter((task) => [task.slot, ...task.parents].some((slot) => unsettled.has(taskAt(before, slot).definition.id)));
  if (disturbed.some((task) => isLanding(task.attempt))) {
    return refuse(
      'refused',
      'a task that would change is landing right now',
      'try again in a moment, or resume the run first',
    );
  }

  decision.emit('scope.amended', { scope, reason });
  for (const id of [...disturbed.map((task) => task.definition.id), ...redone, ...gone])
    voidAttempt(decision, id, AMENDED);
  if (added.length > 0) decision.emit('tasks.declared', { tasks: added });
  for (const definition of changed) decision.emit('task.amended', { task: definition.id, definition });
  for (const task of gone) decision.emit('task.removed', { task });
  // An approval, given or pending, was for the task's old definition.
  for (const task of redone) decision.emit('task.reset', { task });
  for (const task of allTasks(decision.state)) parkIfUncleared(decision, task);
  return undefined;
}
