import { expect } from 'vitest';
import type { Toolchain } from '../../src/core/schema/values/toolchain.js';
import { createProject, type Files } from './project.js';
import { verify } from './suites.js';

/**
 * Verifies a change with and without test selection, and demands the same verdict. A test file that adds a character to
 * `$OUTSIDE/slow` stands for the rest of the suite: `slowRuns` is how often it ran with selection, besides on the base.
 */
export async function verifyBothWays(files: Files, toolchain: Partial<Toolchain>, change: Files) {
  const [selected, whole] = [createProject(files), createProject(files)];
  const verdict = await verify(selected, toolchain, change, { knowsBase: true });
  const { objections, rules, turnedGreen } = await verify(whole, toolchain, change, {
    knowsBase: true,
    wholeSuite: true,
  });
  expect(verdict).toMatchObject({ objections, rules, turnedGreen });
  return { ...verdict, slowRuns: selected.read('../slow').length - 1 };
}
