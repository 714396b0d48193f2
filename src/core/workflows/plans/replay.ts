/** Matches the calls of a replaying plan to those in the journal. */
export interface Matcher {
  /**
   * The call's ordinal, which is past the recorded ones if it is new. On a mismatch, `expected` is the recorded call
   * that should have come.
   */
  match(fingerprint: string): number | { readonly expected: number };
  /** The first recorded call that the plan should have made by now, and has not. */
  missing(upTo: number): number | undefined;
}

/** The plan must make the recorded calls, in their order. */
export function exactMatcher(recorded: readonly string[]): Matcher {
  let made = 0;
  return {
    match: (fingerprint) => ((recorded[made++] ?? fingerprint) === fingerprint ? made : { expected: made }),
    missing: (upTo) => (made < upTo ? made + 1 : undefined),
  };
}

/**
 * Once a failure has been undone, the plan no longer makes the calls that handled it, so the ordinals of its other
 * calls shift. Each is then matched to the first equal call that is still unmatched, so that none is paid for twice.
 */
export function matcherAfterRetry(recorded: readonly string[]): Matcher {
  const free = new Map<string, number[]>();
  for (const [index, fingerprint] of [...recorded.entries()].reverse()) {
    const ordinals = free.get(fingerprint) ?? [];
    ordinals.push(index + 1);
    free.set(fingerprint, ordinals);
  }
  let last = recorded.length;
  return { match: (fingerprint) => free.get(fingerprint)?.pop() ?? ++last, missing: () => undefined };
}
