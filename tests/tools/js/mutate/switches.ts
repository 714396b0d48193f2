import type { InstrumenterContext } from '@stryker-mutator/api/core';

/** What Stryker's instrumented code reads to know which mutant is on, and where it counts what was reached. */
export const switches: InstrumenterContext = { mutantCoverage: { static: {}, perTest: {} } };

Object.assign(globalThis, { __stryker__: switches });
