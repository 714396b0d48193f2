import type { State } from '../state.js';

export type PlanOutcome = { ok: true } | { ok: false; message: string };

/** How the plan's `run` ended. `undefined` while it has not. */
export function planOutcome({ plan: { ending } }: State): PlanOutcome | undefined {
  if (!ending) return undefined;
  return ending.failure ? { ok: false, message: ending.failure.message } : { ok: true };
}
