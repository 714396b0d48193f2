// Removes only what can be recreated. No journal, blob, branch or ref is touched here.

import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { agentCacheDir } from '../../executors/agents/cache.js';
import { cleanUpAfterCrashes } from '../../runtime/driver/local.js';
import { listRuns } from '../../store/runs/list.js';
import { draftsDirOf, listRunIds } from '../../store/runs/store.js';
import { abandonedCacheDirs, lastRunIn } from '../../store/site/cache-dir.js';
import { hasRunningEffects, type Place, preparedDir, toolCacheOf } from '../../store/site/site.js';
import { forIdleSlots } from '../../store/workspaces/pool.js';
import { pathsIn } from '../../system/files.js';
import { candidatesDir } from '../execute/candidates.js';
import type { Bin } from './bin.js';

const HOUR_MS = 3_600_000;
export const KEPT_ANSWER_DAYS = 30;

function olderThan(ms: number, folder: string): string[] {
  const cutOff = Date.now() - ms;
  return pathsIn(folder).filter((path) => (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? cutOff) < cutOff);
}

export async function cleanWorkspaces(site: Place, bin: Bin): Promise<void> {
  // Worktrees with no unfinished work go first, because saving such work needs disk space.
  await forIdleSlots(site, async (slot, isLeased) => {
    if (!isLeased || bin.isDryRun) await bin.add('worktree', slot.dir);
  });
  if (!bin.isDryRun) {
    await cleanUpAfterCrashes(site);
    await forIdleSlots(site, async (slot, isLeased) => {
      if (!isLeased) await bin.add('worktree', slot.dir);
    });
  }
  for (const folder of hasRunningEffects(site) ? [] : [toolCacheOf(site), preparedDir(site)])
    await bin.add('temporary files', folder);
  for (const draft of olderThan(HOUR_MS, draftsDirOf(site.root))) await bin.add('temporary files', draft);

  // Until its run is over, a person may be working in a candidate's folder.
  const candidates = pathsIn(candidatesDir(site));
  const open =
    candidates.length > 0 ? listRuns(site.root).filter(({ status }) => !['DONE', 'CANCELLED'].includes(status)) : [];
  for (const folder of candidates) {
    if (!open.some(({ id }) => id === basename(folder))) await bin.add('worktree', folder);
  }
}

/** Another project that seems gone may be on a disk that is not mounted, with unfinished work in its cache. */
export async function cleanAbandonedCaches(site: Place, bin: Bin, allProjects: boolean): Promise<void> {
  const ownRuns = listRunIds(site.root);
  for (const cacheDir of abandonedCacheDirs(site.cacheDir)) {
    if (!allProjects && !ownRuns.includes(lastRunIn(cacheDir) ?? '')) continue;
    const abandoned = { ...site, cacheDir };
    // It may be this project's cache from before a move, in which case its unfinished work can still be saved.
    if (!bin.isDryRun) await cleanUpAfterCrashes(abandoned);
    if (!hasRunningEffects(abandoned)) await bin.add('abandoned cache', cacheDir);
  }
}

export async function cleanAnswers(root: string, bin: Bin, all: boolean): Promise<void> {
  const folder = agentCacheDir(root);
  for (const path of all ? pathsIn(folder) : olderThan(KEPT_ANSWER_DAYS * 24 * HOUR_MS, folder)) {
    await bin.add('cached answer', path);
  }
}
