import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { type Outcome, outcomeOf } from '../../../core/analysis/commands/outcome.js';
import type { Argv } from '../../../core/base/primitives.js';
import type { Terms } from '../../../core/engine/effect-input.js';
import type { Configured } from '../../../core/formats/config.js';
import { runGate } from '../../executors/checks/context/command.js';
import type { CheckContext } from '../../executors/checks/context/context.js';
import { withCheckContext } from '../../executors/checks/context/open-context.js';
import { rewrittenFiles } from '../../executors/checks/context/rewritten.js';
import { wrongRuntime } from '../../executors/checks/context/runtime.js';
import { openBlobs } from '../../store/journal/blobs.js';
import { placeOf } from '../../store/runs/run.js';
import { withEffectContext, withTempDir } from '../../store/site/site.js';
import { shownOutput } from '../../store/workspaces/command-result.js';
import { committedBase } from '../start/start.js';
import { includeAt } from '../start/worktree-include.js';
import type { Survey } from './survey.js';

/** HEAD in a new worktree, set up as a run's clean check would be. It throws `Refused` if that fails. */
export async function withFreshCopy<T>(
  { project, signal }: Survey,
  { settings, toolchain }: Configured,
  use: (copy: CheckContext) => Promise<T>,
): Promise<T> {
  const place = await placeOf(project);
  const { base } = await committedBase(place.repo);
  const terms: Terms = {
    toolchain: { ...toolchain, worktreeInclude: await includeAt(place.repo, base.tree) },
    timeoutSeconds: settings.gateTimeoutSeconds,
    passEnv: settings.passEnv,
    sandbox: settings.sandbox,
    hidden: [],
  };
  const runId = `trial-${randomBytes(4).toString('hex')}`;
  return withTempDir(place, runId, (cacheDir) => {
    const site = { ...place, cacheDir, runId, blobs: openBlobs(join(cacheDir, 'blobs'), project.author.secrets) };
    return withEffectContext({ site, terms, tag: runId, signal }, (context) =>
      withCheckContext(context, { rev: base, inPlace: false, suites: new Map() }, use),
    );
  });
}

/** Runs a command as a gate. Its edits to tracked files are undone, so that they are not held against the next. */
export async function tryCommand(copy: CheckContext, argv: Argv): Promise<Outcome> {
  const result = await runGate(argv, copy);
  const output = result.log ? await shownOutput(copy.blobs, result.log) : '';
  const rewritten = await rewrittenFiles(copy, [argv]);
  if (rewritten.length > 0) await copy.processes.run({ argv: ['git', 'checkout', 'HEAD', '--', '.'], cwd: copy.dir });
  const outcome = outcomeOf(result, output, rewritten);
  const runtime = result.status === 'failed' ? await wrongRuntime(copy) : undefined;
  return runtime ? { ...outcome, why: `${outcome.why}; ${runtime}` } : outcome;
}
