/** What a plan has called, and been told. */
export type PlanState = Record<string, never>;

export function initialPlanState(): PlanState {
  return {};
}
