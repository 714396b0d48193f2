import { trieDelete, trieSet } from '../../base/trie.js';
import { chosen } from '../model/attempt.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';
import { attemptOf } from '../selectors/tasks.js';
// What the workflows look up about tasks, kept up to date by the reducers of the tasks' own events.

/** Keeps the work on which a verdict was reached, for the judges that read it later. */
export function keepChange(state: State, task: Task): void {
  const work = chosen(attemptOf(task))?.work;
  if (work?.files.length) trieSet(state.workflows.changes, task.slot, work);
  else trieDelete(state.workflows.changes, task.slot);
  trieSet(state.workflows.unassessed, task.slot, task.slot);
}

/** Whether the task waits for the council. */
export function setReferred(state: State, { slot }: Task, isReferred: boolean): void {
  if (isReferred) trieSet(state.workflows.referred, slot, slot);
  else trieDelete(state.workflows.referred, slot);
}

export function dropFromWorkflows(state: State, { slot }: Task): void {
  const { referred, unassessed, assessments } = state.workflows;
  trieDelete(referred, slot);
  trieDelete(unassessed, slot);
  trieDelete(assessments, slot);
}
