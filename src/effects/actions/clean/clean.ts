import type { Project } from '../../store/project/project.js';
import { placeOf } from '../../store/runs/run.js';
import { resolveRunId } from '../../store/runs/store.js';
import { openBin, type Removal } from './bin.js';
import { cleanAbandonedCaches, cleanAnswers, cleanWorkspaces } from './caches.js';
import { deleteRun, requireDeletable } from './run.js';

export interface CleanRequest {
  readonly cache?: boolean;
  readonly allProjects?: boolean;
  /** The runs to delete. */
  readonly run?: readonly string[];
  readonly dryRun?: boolean;
}

/** Returns what was removed, or in a dry run what would be. */
export async function cleanProject(project: Project, request: CleanRequest): Promise<readonly Removal[]> {
  const site = await placeOf(project);
  const runIds = new Set(request.run?.map((id) => resolveRunId(site.root, id)));
  for (const id of runIds) requireDeletable(site, id);

  const bin = openBin(request.dryRun ?? false);
  await cleanAnswers(site.root, bin, request.cache ?? false);
  await cleanWorkspaces(site, bin);
  await cleanAbandonedCaches(site, bin, request.allProjects ?? false);
  for (const id of runIds) await deleteRun(site, id, bin);
  return bin.removals;
}
