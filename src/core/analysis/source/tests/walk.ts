import type { Language } from '../languages/language.js';
import type { Bindings } from '../syntax/bindings.js';
import { type Code, statementsOf } from '../syntax/code.js';
import type { Span } from '../syntax/syntax.js';
import { resolve } from '../syntax/values.js';
import type { Expectation } from './expectations.js';
import type { Outline, Silence, Test } from './outline.js';
import type { Runs } from './skips.js';

/** How many of the calls before an assertion are kept with it. */
const MAX_STEPS = 8;

/** A call in a test that leads into helpers. */
export interface Site {
  readonly span: Span;
  readonly entered: Set<Code>;
  /** How many calls were followed from it. The rows of a table count as one. */
  calls: number;
}

/** The state of a walk through a test file. A nested scope gets a copy. */
export interface Walk {
  readonly language: Language;
  readonly outline: Outline;
  /** Follows a statement. */
  readonly visit: (code: Code, walk: Walk) => void;
  readonly test: Test;
  readonly bindings: Bindings;
  readonly steps: Code[];
  /** How many times the tables around this point repeat it. */
  readonly unrolled: number;
  /** The functions that are being walked, and the call in the test that led into them. */
  readonly callers: readonly Code[];
  readonly site?: Site | undefined;
  /** The code may run any number of times, so the variables that it assigns become unknown. */
  readonly isUncertain: boolean;
  silence: Silence | undefined;
}

export const SILENCE: Record<Runs, Silence | undefined> = {
  always: undefined,
  sometimes: 'conditional',
  never: 'skipped',
};

/** Marks the rest of the scope as unable to fail. The first certain cause is the one that is reported. */
export function silence(walk: Walk, cause: Silence | undefined): void {
  if (cause && (walk.silence === undefined || walk.silence === 'conditional')) walk.silence = cause;
}

export function within(walk: Walk, cause: Silence | undefined, changes: Partial<Walk> = {}): Walk {
  const inner = { ...walk, ...changes };
  silence(inner, cause);
  return inner;
}

/** The call that a block makes last, which is the one that is meant to throw. */
export function attempted(body: Code, walk: Walk): Code {
  const last = statementsOf(body).at(-1) ?? body;
  const value = last.kind === 'return' || last.kind === 'assign' ? (last.parts.at(-1) ?? last) : last;
  return resolve(value, walk.bindings);
}

export const latestSteps = ({ steps }: Walk): Code[] => steps.slice(-MAX_STEPS);

export function record(expectation: Expectation, span: Span, walk: Walk): void {
  const { test, site } = walk;
  const fact = { test, span: site?.span ?? span, steps: latestSteps(walk), silence: walk.silence, ...expectation };
  walk.outline.facts.push(fact);
  test.facts.push(fact);
}
