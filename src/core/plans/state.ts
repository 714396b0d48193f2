import type { PlanOutcome } from './outcome.js';

/** What a plan has called, and been told. */
export interface PlanState {
  outcome?: PlanOutcome;
}

export function initialPlanState(): PlanState {
  return {};
}
