import type { Code } from '../syntax/code.js';
import type { Span } from '../syntax/syntax.js';
import type { Expectation } from './expectations.js';

/** Why an assertion cannot fail its test. A `conditional` one may still. */
export type Silence = 'skipped' | 'unreachable' | 'swallowed' | 'uncollected' | 'conditional';

export interface Test {
  readonly title: string;
  readonly code: Code;
  /** The resolved calls that it makes besides its assertions. */
  readonly calls: Code[];
  readonly facts: Fact[];
  isGroup: boolean;
  isSkipped: boolean;
}

/** One assertion for one row of its table, with the test's variables and helpers resolved. */
export interface Fact extends Expectation {
  readonly test: Test;
  /** In the test itself, even where a helper asserts. */
  readonly span: Span;
  /** What the test did before. */
  readonly steps: readonly Code[];
  readonly silence: Silence | undefined;
}

/** What a test file checks, independent of how it is arranged. */
export interface Outline {
  readonly tests: Test[];
  readonly facts: Fact[];
  /** Where `only` keeps the other tests from running. */
  readonly focuses: Span[];
}
