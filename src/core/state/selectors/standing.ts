import { memoize } from '../../base/memoize.js';
import { ranksOf } from '../../formats/dag/graph.js';
import type { State } from '../model/state.js';
import type { Task, TaskStatus } from '../model/task.js';
import { allTasks, taskAt } from './tasks.js';

export interface Standing {
  readonly task: Task;
  readonly rank: number;
  readonly status: TaskStatus;
}

/** Every task with what follows from the graph: its rank, and whether a failure upstream skips it. */
export const standings = memoize((state: State): readonly Standing[] => {
  const tasks = allTasks(state);
  const ranks = ranksOf(new Map(tasks.map((task) => [task.slot, task.parents])));
  const blocking = new Set<number>();
  // The ranks were entered parents first.
  for (const slot of ranks.keys()) {
    const { status, parents } = taskAt(state, slot);
    const isSkipped = status === 'PENDING' && parents.some((parent) => blocking.has(parent));
    if (status === 'FAILED' || isSkipped) blocking.add(slot);
  }
  return tasks.map((task) => ({
    task,
    rank: ranks.get(task.slot) ?? 0,
    status: task.status === 'PENDING' && blocking.has(task.slot) ? 'SKIPPED' : task.status,
  }));
});

/** The PENDING tasks whose parents are DONE, of the lowest rank that has any. */
export function nextTasks(state: State): Task[] {
  const ready = standings(state).filter(({ task }) => task.status === 'PENDING' && task.waitingFor === 0);
  const lowest = ready.reduce((rank, standing) => Math.min(rank, standing.rank), Number.POSITIVE_INFINITY);
  return ready.filter(({ rank }) => rank === lowest).map(({ task }) => task);
}
