import { roleOf } from '../../../../core/analysis/paths/paths.js';
import { sourceMayDependOnTests, testMayLeak } from '../../../../core/analysis/source/tests/shared-state.js';
import type { Sources } from './sources.js';

/** Whether the changed test files could reach the others through the process that they share. */
export async function mayReachOtherTests(
  sources: Sources,
  base: string,
  tree: string,
  sharesFixtures: boolean,
): Promise<boolean> {
  const changes = (await sources.trees.changes(base, tree)).filter(({ status }) => status !== 'deleted');
  const isTest = ({ path }: { path: string }): boolean => roleOf(path) === 'test';
  const files = await sources.changed(base, tree, changes);
  if (files.filter(isTest).length < changes.filter(isTest).length) return true;
  return files.some((file) => (isTest(file) ? testMayLeak(file, sharesFixtures) : sourceMayDependOnTests(file)));
}
