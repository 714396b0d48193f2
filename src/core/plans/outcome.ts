import type { State } from '../state.js';

export type PlanOutcome = { ok: true } | { ok: false; message: string };

/** How the plan's `run` ended. `undefined` while it has not. */
export function planOutcome(state: State): PlanOutcome | undefined {
  return state.plan.outcome;
}
