import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { MutationRun } from '../../../../core/analysis/mutation/formats/mutant.js';
import type { Lines } from '../../../../core/analysis/mutation/lines.js';
import type { Processes } from '../../../system/process/processes.js';
import type { CheckContext } from '../context/context.js';
import type { ToolRuns } from '../context/tool-runs.js';

export interface MutationRequest {
  readonly context: CheckContext;
  readonly runs: ToolRuns;
  readonly base: string;
  /** The subject, with the tool's config files as the base has them. */
  readonly tree: string;
  /** Never empty. */
  readonly lines: Lines;
  readonly maxMutants: number;
}

export interface Mutator {
  isAvailable(dir: string, processes: Processes): Promise<boolean>;
  /** Throws a `ToolFault` unless the tool ran to its end. */
  mutate(request: MutationRequest): Promise<MutationRun>;
}

/** A scratch copy without the tool's cache, from which it would take results instead of running the tests. */
export function withoutCache<T>(
  context: CheckContext,
  { tree, cache }: { tree: string; cache: string },
  use: (dir: string) => Promise<T>,
): Promise<T> {
  return context.withTree(tree, async (dir) => {
    await rm(join(dir, cache), { recursive: true, force: true });
    return use(dir);
  });
}
