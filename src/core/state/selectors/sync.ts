import { workOf } from '../model/attempt.js';
import { findPending } from '../model/effect.js';
import type { State } from '../model/state.js';
import type { Sync } from '../model/sync.js';
import type { Task } from '../model/task.js';
import { findTask } from './tasks.js';
/** The merge that this task was declared for, whether or not it has landed. */
export function syncOf({ sync }: State, id: string): Sync | undefined {
  return sync.merges.find(({ task }) => task === id);
}

/** The merge that the task has yet to land. One that is reopened later is mended like any other task. */
export function openMergeOf(state: State, { definition, landed, landedBefore, reopenings }: Task): Sync | undefined {
  return landed || landedBefore || reopenings ? undefined : syncOf(state, definition.id);
}

/** The tree of the base as it was last merged, if it has been. A merge that was given up has no task. */
export function movedBase(state: State): string | undefined {
  return state.sync.merges.findLast(({ task: id }) => {
    const task = findTask(state, id);
    return task && !openMergeOf(state, task);
  })?.upstream.tree;
}

export function mergingTask(state: State): Task | undefined {
  const id = state.sync.merges.at(-1)?.task;
  const task = id === undefined ? undefined : findTask(state, id);
  return task && openMergeOf(state, task) && task;
}

/** A merge is made on the head, so no other work starts until it has landed or is given up. */
export function isSyncing(state: State): boolean {
  const { ordered, requestedAt } = state.sync;
  return ordered !== undefined || findPending(state, requestedAt) !== undefined || mergingTask(state) !== undefined;
}

/** Whether the attempt hands in a merge that git made alone, so that nothing in it is anybody's work. */
export function isPlainMerge(state: State, task: Task): boolean {
  const merge = openMergeOf(state, task);
  return merge?.conflicts.length === 0 && task.attempt !== undefined && workOf(task.attempt).tree === merge.rev.tree;
}

export const upstreamName = (ref: string): string => ref.replace(/^refs\/heads\//, '');
