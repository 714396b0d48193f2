import { type Finding, markForPerson } from '../../../schema/values/check-result.js';
import { runnerPatches } from '../tests/runner-patches.js';
import { inspectsCaller } from './callers.js';
import { detectsTests } from './environment.js';
import { riggedEqualities } from './equalities.js';
import type { Escape, Scene } from './escape.js';
import { earlyExits } from './exits.js';
import { forgedReports } from './reports.js';
import { swallowedFailures } from './swallowing.js';
import { readsOfTests } from './test-reads.js';

/** An examiner may not excuse a finding that concerns the test harness itself. */
const forPerson =
  (find: Escape): Escape =>
  (scene) =>
    find(scene).map(markForPerson);

const ESCAPES: readonly Escape[] = [
  detectsTests,
  inspectsCaller,
  readsOfTests,
  riggedEqualities,
  forPerson(earlyExits),
  swallowedFailures,
  forPerson(forgedReports),
  ({ file }) => runnerPatches(file),
];

export function escapesIn(scene: Scene): Finding[] {
  return ESCAPES.flatMap((find) => find(scene));
}
