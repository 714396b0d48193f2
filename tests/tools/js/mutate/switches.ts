import type { InstrumenterContext } from '@stryker-mutator/api/core';

/** What Stryker's instrumented code reads to know which mutant is on, and where it counts what was reached. */
export const switches: InstrumenterContext & { isCounting: boolean } = {
  activeMutant: undefined,
  hitCount: 0,
  hitLimit: undefined,
  isCounting: false,
  currentTestId: undefined,
  mutantCoverage: { static: {}, perTest: {} },
};

Object.assign(globalThis, { __stryker__: switches });
