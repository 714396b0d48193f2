/** What a plan has called, and been told. */
export type PlanState = Record<string, never>;

export function initialPlanState(): PlanState {
  return {};
}

/** The effects that a plan requests, besides agent calls and trials. */
export type PlanRequest = never;
