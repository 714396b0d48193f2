/** What the run's gates keep. */
export type GateState = Record<string, never>;

export function initialGateState(): GateState {
  return {};
}

/** The effects that the gates request, besides agent calls and trials. */
export type GateRequest = never;
