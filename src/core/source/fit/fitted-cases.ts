import { groupBy } from '../../collections/group-by.js';
import type { CodeOf } from '../code.js';
import { print } from '../printing.js';
import { indexExamples } from './example-index.js';
import type { Example } from './examples.js';
import { guessedCases } from './guessed-cases.js';
import { coverageOf, type Fit, hitOf } from './hits.js';
import { judge } from './judge.js';
import type { Case } from './tables.js';

/** The cases that exist only to answer a test. */
export function fittedCases(
  cases: readonly Case[],
  examples: readonly Example[],
  functions: ReadonlyMap<string, CodeOf<'function'>>,
): Fit[] {
  if (cases.length === 0) return [];
  const subjectOf = ({ calls }: Example): CodeOf<'function'> | undefined =>
    calls.flatMap((called) => functions.get(called) ?? [])[0];
  const isDirect = (example: Example): boolean => subjectOf(example) !== undefined;
  const index = indexExamples(examples);

  return siblingsAmong(cases).flatMap((members) => {
    const hits = members.flatMap((member) => hitOf(member, index, isDirect) ?? []);
    const coverage = coverageOf(members, hits, examples);
    const fits = hits.flatMap((hit) => {
      const subject = subjectOf(hit.example);
      const pinned = hit.pins.flatMap(({ on }) => on ?? []);
      const names = (pinned.length > 0 ? pinned : (subject?.parts.slice(1) ?? [])).map(print);
      const verdict = judge({ ...hit, ...coverage, subject, isTable: pinned.length === 0, names });
      return verdict ? [{ ...hit, isCertain: verdict === 'certain' }] : [];
    });
    return fits.length > 0 ? fits : guessedCases(members, coverage, index).filter(({ example }) => isDirect(example));
  });
}

/** The entries of one table, or the branches of one function that test the same things. */
function siblingsAmong(cases: readonly Case[]): Case[][] {
  const tested = ({ pins }: Case): string => [...new Set(pins.map(({ on }) => (on ? print(on) : '')))].join();
  return [...groupBy(cases, ({ group }) => group).values()].flatMap((members) => [
    ...groupBy(members, tested).values(),
  ]);
}
