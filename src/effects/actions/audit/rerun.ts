import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { BlobId } from '../../../core/base/primitives.js';
import { partsIn } from '../../../core/base/schema-parts.js';
import { withoutSecrets } from '../../../core/base/secrets/secrets.js';
import type { ChecksInput, Terms } from '../../../core/engine/effect-input.js';
import { findEscape, staysInside } from '../../../core/reports/audit/paths.js';
import { type Comparison, compareRuns, type Rerun, rerunsOf } from '../../../core/reports/audit/rerun.js';
import type { CheckRun } from '../../../core/schema/events/checks.js';
import { CheckDefinition } from '../../../core/schema/values/check-definition.js';
import { executeHere } from '../../executors/execute.js';
import { openBlobs } from '../../store/journal/blobs.js';
import type { Project } from '../../store/project/project.js';
import type { Site } from '../../store/site/site.js';
import { withTempFolder } from '../../system/files.js';
import { presentObjects } from '../../system/git/objects.js';
import { requireSandbox } from '../../system/process/sandbox.js';
import { Refused, unlessRefused } from '../../system/refused.js';
import { type RunRecord, requireRepo, stateOf } from '../records/record.js';

export interface RerunPlan {
  readonly reruns: readonly Rerun[];
  /** Trials of unlanded work whose trees `git gc` has since removed. */
  readonly collected: number;
}

export interface RerunOptions {
  /**
   * The auditor's secrets that the checks may see. The journal's own `passEnv` is ignored on another person's machine.
   */
  readonly passEnv: readonly string[];
  readonly signal: AbortSignal;
  onTrial(recorded: Rerun, comparisons: readonly Comparison[]): void;
}

export async function planRerun(record: RunRecord): Promise<RerunPlan> {
  const all = rerunsOf(record.entries, stateOf(record));
  if (record.kind !== 'run') unlessRefused(findEscape(record.start.prefix, all));
  const repo = await requireRepo(record);
  const trees = await presentObjects(
    repo,
    all.map(({ trial }) => trial.subject.tree),
  );
  // A landed tree is never skipped: if it is missing, its checks cannot run, and the rerun fails.
  const landed = new Set(record.entries.flatMap((entry) => (entry.type === 'task.landed' ? entry.data.rev.tree : [])));
  const reruns = all.filter(({ trial: { subject } }) => trees.has(subject.tree) || landed.has(subject.tree));
  if (reruns.some(({ terms }) => terms.sandbox.enabled)) await requireSandbox();
  return { reruns, collected: all.length - reruns.length };
}

/** New logs and worktrees go into `folder`, so the record stays as it is. */
async function siteIn(folder: string, project: Project, record: RunRecord, options: RerunOptions): Promise<Site> {
  const repo = await requireRepo(record);
  return {
    // This id marks the processes to end afterwards, so it must differ from that of the run, which may be live.
    runId: `audit-${randomBytes(4).toString('hex')}`,
    repo,
    root: join(repo.top, record.start.prefix),
    cacheDir: join(folder, 'cache'),
    blobs: openBlobs(join(folder, 'blobs'), project.author.secrets),
    env: record.kind === 'run' ? project.env : withoutSecrets(project.env, options.passEnv),
  };
}

function termsHere(record: RunRecord, terms: Terms, passEnv: readonly string[]): Terms {
  if (record.kind === 'run') return { ...terms, passEnv: [...terms.passEnv, ...passEnv] };
  return {
    ...terms,
    passEnv: [...passEnv],
    sandbox: { ...terms.sandbox, writable: terms.sandbox.writable.filter(staysInside) },
  };
}

async function copyBlobsOfChecks({ blobsDir, name }: RunRecord, { results }: Rerun, site: Site): Promise<void> {
  const blobs = results.flatMap(({ definition }) => partsIn(CheckDefinition, definition, BlobId));
  for (const blob of blobs) {
    if (!blobsDir)
      throw new Refused(
        'bad-input',
        `the held-out tests or counterexamples of ${name} are not available`,
        'ask for a bundle',
      );
    await openBlobs(site.blobs.path('')).put(await openBlobs(blobsDir).bytes(blob));
  }
}

/** Reuses no recorded result. Like the clean check, each trial starts from a fresh worktree. */
function inputFor({ trial, origin, results }: Rerun): ChecksInput {
  const { task, base, subject } = trial;
  return {
    kind: 'checks',
    task,
    base,
    origin,
    subject,
    where: 'worktree',
    clean: true,
    checks: results.map(({ definition }) => ({ definition, known: false })),
    suites: [],
  };
}

/** Runs the recorded checks on the recorded trees, one trial at a time, through the executor that a run uses. */
export function rerun(
  project: Project,
  record: RunRecord,
  plan: RerunPlan,
  options: RerunOptions,
): Promise<Comparison[]> {
  return withTempFolder(async (folder) => {
    const site = await siteIn(folder, project, record, options);
    const all: Comparison[] = [];
    for (const recorded of plan.reruns) {
      await copyBlobsOfChecks(record, recorded, site);
      const terms = termsHere(record, recorded.terms, options.passEnv);
      const effect = {
        runId: site.runId,
        id: recorded.trial.id,
        epoch: 1,
        terms,
        input: inputFor(recorded),
      };
      const outcome = await executeHere(site, effect, options.signal, () => {});
      options.signal.throwIfAborted();
      const runs: CheckRun[] = outcome.type === 'finishChecks' ? outcome.data.runs : [];
      const comparisons = compareRuns(recorded, runs);
      options.onTrial(recorded, comparisons);
      all.push(...comparisons);
    }
    return all;
  });
}
