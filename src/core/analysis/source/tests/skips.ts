import type { Language } from '../languages/language.js';
import type { Bindings } from '../syntax/bindings.js';
import type { Code } from '../syntax/code.js';
import { argumentsOf, lastName, numberOf, pathOf, receiverOf, truthOf, withoutKey } from '../syntax/reading.js';
import { resolve } from '../syntax/values.js';

/** Whether a test runs. `sometimes` means that it depends on a condition that static analysis cannot evaluate. */
export type Runs = 'always' | 'sometimes' | 'never';

/** Skips that depend on whether a module, an extension or a build option is present. */
const DEPENDS_ON_MACHINE = /importorskip$|^Requires|^cfg(?!\.(?:any\(\)|false|not\(test\))$)/;

export function leastCertainOf(...all: Runs[]): Runs {
  if (all.includes('never')) return 'never';
  return all.includes('sometimes') ? 'sometimes' : 'always';
}

export function unless(condition: Code | undefined, skipsOn: boolean): Runs {
  const truth = condition && truthOf(withoutKey(condition));
  if (truth === undefined) return 'sometimes';
  return truth === skipsOn ? 'never' : 'always';
}

/** Whether a test still runs after a resolved skip, which is a decorator or a call. */
export function runsAfter(skip: Code): Runs {
  const [first] = argumentsOf(skip);
  const spelling = lastName(skip).toLowerCase();
  if (spelling === 'skipif') return unless(first, true);
  if (spelling === 'skipunless' || spelling === 'runif') return unless(first, false);
  if (DEPENDS_ON_MACHINE.test(pathOf(skip))) return 'sometimes';
  return spelling === 'xfail' && first && first.kind !== 'pair' ? unless(first, true) : 'never';
}

export function runsUnder(marks: readonly Code[], language: Language, bindings: Bindings): Runs {
  const resolved = marks
    .map((mark) => resolve(mark, bindings))
    .flatMap((mark) => (mark.kind === 'collection' ? mark.parts : [mark]));
  return leastCertainOf(...resolved.filter((mark) => language.skips.test(pathOf(mark))).map(runsAfter));
}

/** Whether a resolved call skips the test. `reader.skip(4)` and `Query().Skip(n)` belong to what is being tested. */
export function isSkip(call: Code, language: Language): boolean {
  const receiver = receiverOf(call);
  // testify's suites have `s.T().Skip()`.
  const isOnSubject = receiver?.kind === 'call' && lastName(receiver) !== 'T';
  return language.skips.test(pathOf(call)) && !isOnSubject && numberOf(argumentsOf(call)[0]) === undefined;
}
