import type { Finding } from '../../checks/result.js';
import { inspectsCaller } from './callers.js';
import { detectsTests } from './environment.js';
import { riggedEqualities } from './equalities.js';
import type { Escape, Scene } from './escape.js';
import { earlyExits } from './exits.js';
import { forgedReports } from './reports.js';
import { runnerPatches } from './runner-patches.js';
import { swallowedFailures } from './swallowing.js';
import { readsOfTests } from './test-reads.js';

const ESCAPES: readonly Escape[] = [
  detectsTests,
  inspectsCaller,
  readsOfTests,
  riggedEqualities,
  earlyExits,
  swallowedFailures,
  forgedReports,
  ({ file }) => runnerPatches(file),
];

export function escapesIn(scene: Scene): Finding[] {
  return ESCAPES.flatMap((find) => find(scene));
}
