import { type Job, withTempDir } from '../site.js';

/**
 * The same job with a cache folder of its own, which starts empty and is removed afterwards. So every worktree that it
 * leases is new and freshly set up, and nothing that an earlier job left behind can reach it.
 */
export function withCleanJob<T>(job: Job, use: (job: Job) => Promise<T>): Promise<T> {
  const { site, terms } = job;
  const hidden = [...terms.hidden, site.cacheDir];
  return withTempDir(site, `${job.tag}.clean`, (cacheDir) =>
    use({ ...job, site: { ...site, cacheDir }, terms: { ...terms, hidden } }),
  );
}
