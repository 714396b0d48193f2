import type { Inspection } from '../../../../core/schema/events/coordinated.js';
import { inspectPatch } from '../../../../core/workflows/coordinated/inspect.js';
import { compareTests, unreadTestFiles } from './compare-tests.js';
import { parsedChanges } from './parsed-changes.js';
import { reviewChange } from './review-change.js';
import type { Sources } from './sources.js';
import { suspicionsOf } from './suspicions.js';

async function inspect(sources: Sources, base: string, tree: string, patch: string): Promise<Inspection> {
  const { changes } = await parsedChanges(sources.trees, base, tree);
  return inspectPatch(patch, await sources.changed(base, tree, changes));
}

/** The analyses of a change that can run in another thread: they take and give plain data. */
export const JOBS = {
  reviewChange,
  suspicionsOf,
  compareTests,
  unreadTestFiles,
  inspect,
};

export type JobName = keyof typeof JOBS;

export interface Job {
  readonly name: JobName;
  readonly base: string;
  readonly tree: string;
  readonly args: readonly unknown[];
}

export function runJob(sources: Sources, { name, base, tree, args }: Job): Promise<unknown> {
  const job = JOBS[name] as (
    sources: Sources,
    base: string,
    tree: string,
    ...args: readonly unknown[]
  ) => Promise<unknown>;
  return job(sources, base, tree, ...args);
}
