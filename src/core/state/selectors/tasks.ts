import { dictGet } from '../../base/dict.js';
import { invariant, type Refusal, refuse } from '../../base/refusal.js';
import { didYouMean } from '../../base/spelling.js';
import { trieGet, trieValues } from '../../base/trie.js';
import type { Attempt } from '../model/attempt.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';

export function findTask(state: State, id: string): Task | undefined {
  const slot = dictGet(state.slots, id);
  return slot === undefined ? undefined : trieGet(state.tasks, slot);
}

/** For an id that the journal itself gave. */
export function taskById(state: State, id: string): Task {
  return invariant(findTask(state, id), 'an event names a declared task');
}

/** For an id that a user typed. */
export function namedTask(state: State, id: string): Task | Refusal {
  const task = findTask(state, id.normalize());
  if (task) return task;
  const ids = allTasks(state).map((other) => other.definition.id);
  return refuse('refused', `there is no task "${id}"`, didYouMean(id, ids, '`alembic status` lists the tasks'));
}

export function taskAt(state: State, slot: number): Task {
  return invariant(trieGet(state.tasks, slot), 'a slot in use holds a task');
}

export function attemptOf(task: Task): Attempt {
  return invariant(task.attempt, 'the task has an attempt under way');
}

/** In the order of declaration. */
export function allTasks(state: State): Task[] {
  return trieValues(state.tasks);
}

export function taskCount(state: State): number {
  return Object.values(state.counts).reduce((sum, count) => sum + count);
}

/** How many times its ancestors were split to make it. */
export function depthOf(state: State, task: Task): number {
  const parent = task.definition.parent === undefined ? undefined : findTask(state, task.definition.parent);
  return parent ? depthOf(state, parent) + 1 : 0;
}
