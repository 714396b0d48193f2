import { type EffectContext, withTempDir } from '../site/site.js';

/**
 * The same job with a cache folder of its own, which starts empty and is removed afterwards. So every worktree that it
 * leases is new and freshly set up, and nothing that an earlier job left behind can reach it.
 */
export function withCleanJob<T>(context: EffectContext, use: (context: EffectContext) => Promise<T>): Promise<T> {
  const { site, terms } = context;
  const hidden = [...terms.hidden, site.cacheDir];
  return withTempDir(site, `${context.tag}.clean`, (cacheDir) =>
    use({ ...context, site: { ...site, cacheDir }, terms: { ...terms, hidden } }),
  );
}
