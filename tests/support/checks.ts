import { join } from 'node:path';
import type { BlobId } from '../../src/core/primitives.js';
import { DEFAULT_SETTINGS } from '../../src/core/scope/settings.js';
import type { Toolchain } from '../../src/core/stacks/toolchain.js';
import type { CheckContext } from '../../src/effects/checks/context.js';
import { withCheckContext } from '../../src/effects/checks/open-context.js';
import { openRepo, resolveRev } from '../../src/effects/git/repo.js';
import { openBlobs } from '../../src/effects/journal/blobs.js';
import { withJob } from '../../src/effects/site.js';
import { cacheDirFor } from '../../src/effects/workspaces/cache-dir.js';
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
  return withJob(parts, (job) => withCheckContext(job, { rev, inPlace, suites }, use));
}
