import { roleOf } from '../../../../core/analysis/paths/paths.js';
import { sourceGainsState, testMayLeak } from '../../../../core/analysis/source/tests/shared-state.js';
import type { Sources } from './sources.js';

/** Whether the changed test files could reach the others through the process that they share. */
export async function mayReachOtherTests(sources: Sources, base: string, tree: string): Promise<boolean> {
  const changes = (await sources.trees.changes(base, tree)).filter(({ status }) => status !== 'deleted');
  const isTest = ({ path }: { path: string }): boolean => roleOf(path) === 'test';
  const files = await sources.changed(base, tree, changes);
  if (files.filter(isTest).length < changes.filter(isTest).length) return true;
  return files.some((file) => (isTest(file) ? testMayLeak(file) : sourceGainsState(file)));
}
