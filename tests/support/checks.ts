import { join } from 'node:path';
import type { BlobId } from '../../src/core/base/primitives.js';
import { DEFAULT_SETTINGS } from '../../src/core/schema/values/settings.js';
import type { Toolchain } from '../../src/core/schema/values/toolchain.js';
import type { CheckContext } from '../../src/effects/executors/checks/context/context.js';
import { withCheckContext } from '../../src/effects/executors/checks/context/open-context.js';
import { openBlobs } from '../../src/effects/store/journal/blobs.js';
import { cacheDirFor } from '../../src/effects/store/site/cache-dir.js';
import { withEffectContext } from '../../src/effects/store/site/site.js';
import { openRepo, resolveRev } from '../../src/effects/system/git/repo.js';
import type { Project } from './project.js';

/** Calls checks on the project's HEAD with real git and processes, but without a run around them. */
export async function withChecks<T>(
  project: Project,
  toolchain: Partial<Toolchain>,
  use: (context: CheckContext) => Promise<T>,
  { inPlace = false, timeoutSeconds = 300, suites = new Map<string, BlobId>() } = {},
): Promise<T> {
  const repo = await openRepo(project.root);
  const rev = await resolveRev(repo, 'HEAD');
  if (!rev) throw new Error('the project has no commit');
  const cacheDir = cacheDirFor(project.root, { ALEMBIC_CACHE_DIR: join(project.outside, 'cache') });
  const blobs = openBlobs(join(project.outside, 'blobs'));
  const site = { runId: 'test', repo, root: project.root, cacheDir, blobs, env: project.env };
  const terms = {
    toolchain: { build: ['true'], test: ['true'], lint: [['true']], ...toolchain },
    timeoutSeconds,
    passEnv: [],
    sandbox: DEFAULT_SETTINGS.sandbox,
    hidden: [],
  };
  const parts = { site, terms, tag: `test-${crypto.randomUUID()}`, signal: new AbortController().signal };
  return withEffectContext(parts, (job) => withCheckContext(job, { rev, inPlace, suites }, use));
}
