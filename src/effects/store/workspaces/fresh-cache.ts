import { type EffectContext, withTempDir } from '../site/site.js';

/**
 * Runs the effect with a new, empty cache folder, which is removed afterwards. So every worktree that it leases is
 * freshly set up, and nothing that an earlier effect left behind can reach it.
 */
export function withFreshCache<T>(context: EffectContext, use: (context: EffectContext) => Promise<T>): Promise<T> {
  const { site, terms } = context;
  const hidden = [...terms.hidden, site.cacheDir];
  return withTempDir(site, `${context.tag}.clean`, (cacheDir) =>
    use({ ...context, site: { ...site, cacheDir }, terms: { ...terms, hidden } }),
  );
}
