import type { Budget } from '../scope/settings.js';
import type { State } from '../state.js';
import type { Task } from '../tasks/state.js';
import { exhaustedCap } from './spend.js';

export function budgetOf(state: State): Budget {
  const configured = state.scope.settings.budget;
  if (!state.budgetOverride) return configured;
  return {
    ...configured,
    ...state.budgetOverride,
    perTask: { ...configured.perTask, ...state.budgetOverride.perTask },
  };
}

/** Why no agent may start, if the run's budget is used up. */
export function runOverBudget(state: State): string | undefined {
  const used = exhaustedCap(state.spend, budgetOf(state));
  return used && `the run's budget is used up (${used})`;
}

export function taskOverBudget(state: State, task: Task): string | undefined {
  const used = exhaustedCap(task.spend, budgetOf(state).perTask);
  return used && `the task's budget is used up (${used})`;
}
