import { isQueued } from '../model/attempt.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';
import { runOverBudget } from './budget.js';
import { attemptOf, taskAt } from './tasks.js';
/** The task that has lost a race and is being mended. Nothing lands ahead of it, so that it cannot lose again. */
export function queueHeldFor(state: State): Task | undefined {
  const holder = state.active.map((slot) => taskAt(state, slot)).find(({ carry }) => carry?.lostRace);
  // Work that is paid for does not wait for a call that cannot be.
  return holder && !isQueued(attemptOf(holder)) && !runOverBudget(state) ? holder : undefined;
}
