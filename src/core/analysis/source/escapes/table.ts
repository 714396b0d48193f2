import { type Finding, markForPerson } from '../../../schema/values/check-result.js';
import { runnerPatches } from '../tests/runner-patches.js';
import { inspectsCaller } from './callers.js';
import { detectsTests } from './environment.js';
import { alwaysEqualValues } from './equalities.js';
import type { Escape, EscapeContext } from './escape.js';
import { earlyExits } from './exits.js';
import { forgedReports } from './reports.js';
import { swallowedFailures } from './swallowing.js';
import { readsOfTests } from './test-reads.js';

/** An examiner may not excuse a finding that concerns the test harness itself. */
const forPerson =
  (find: Escape): Escape =>
  (context) =>
    find(context).map(markForPerson);

const ESCAPES: readonly Escape[] = [
  detectsTests,
  inspectsCaller,
  readsOfTests,
  alwaysEqualValues,
  forPerson(earlyExits),
  swallowedFailures,
  forPerson(forgedReports),
  ({ file }) => runnerPatches(file),
];

export function escapesIn(context: EscapeContext): Finding[] {
  return ESCAPES.flatMap((find) => find(context));
}
