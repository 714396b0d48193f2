import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { removeLargeTree } from '../../system/remove-large.js';
import type { Place } from '../site/site.js';
import { hasRunningEffects, preparedDir } from '../site/site.js';
import { forIdleSlots, poolDir } from './pool.js';
import { trimStore } from './prepared.js';

/** What one task at a time needs: a worktree for the checks, a scratch one, and one for the agent. */
const KEPT = [
  ['checks', '1'],
  ['checks', '2'],
  ['agents', '1'],
] as const;

/** Leaves at most three copies of the project's packages. A stored set-up counts as one. */
export async function trimPool(site: Place): Promise<void> {
  const kept = KEPT.map(([pool, name]) => join(poolDir(site, pool), name)).filter(existsSync);
  await forIdleSlots(site, async (slot, isLeased) => {
    if (!isLeased && !kept.includes(slot.dir)) await removeLargeTree(slot.dir);
  });
  if (!hasRunningEffects(site)) trimStore(preparedDir(site), kept.length < KEPT.length ? 1 : 0);
}
