import { pathsIn } from '../../system/files.js';
import { removeLargeTree } from '../../system/remove-large.js';
import { type EffectContext, preparedDir, withTempDir } from '../site/site.js';
import { poolDir } from './pool.js';

/**
 * Runs the effect with a new, empty cache folder, which is removed afterwards. So every worktree that it leases is
 * freshly set up, and nothing that an earlier effect left behind can reach it. With `sharesSetup`, later effects
 * may copy what its set-up made.
 */
export function withFreshCache<T>(
  context: EffectContext,
  use: (context: EffectContext) => Promise<T>,
  { sharesSetup = false } = {},
): Promise<T> {
  const { site, terms } = context;
  const hidden = [...terms.hidden, site.cacheDir];
  const prepared = { isFresh: true, store: sharesSetup ? preparedDir(site) : undefined } as const;
  return withTempDir(site, `${context.tag}.clean`, async (cacheDir) => {
    const fresh = { ...site, cacheDir };
    const result = await use({ ...context, prepared, site: fresh, terms: { ...terms, hidden } });
    await Promise.all(pathsIn(poolDir(fresh, 'checks')).map(removeLargeTree));
    return result;
  });
}
