/**
 * Calls that `run` starts just as it returns are missing an `await`: the loser of a race would have started earlier.
 * The plan is not over until they, and the calls that follow from them, have their results.
 */
export interface Stragglers {
  started(ordinal: number): void;
  returned(): void;
  /** Ends a step of the plan, which the result of `cause` triggered. Returns whether the plan is over. */
  endStep(cause: number | undefined): boolean;
}

export function trackStragglers(): Stragglers {
  const awaited = new Set<number | undefined>();
  const thisStep: number[] = [];
  let run: 'running' | 'returning' | 'returned' = 'running';
  return {
    started: (ordinal) => void thisStep.push(ordinal),
    returned() {
      run = 'returning';
    },
    endStep(cause) {
      const started = thisStep.splice(0);
      if (run === 'running') return false;
      if (run === 'returning' || awaited.delete(cause)) for (const ordinal of started) awaited.add(ordinal);
      run = 'returned';
      return awaited.size === 0;
    },
  };
}
