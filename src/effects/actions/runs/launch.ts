import type { Rev } from '../../../core/base/primitives.js';
import { listSome, plural } from '../../../core/base/text.js';
import type { State } from '../../../core/state/model/state.js';
import { capWarnings } from '../../../core/state/selectors/budget.js';
import type { Project } from '../../store/project/project.js';
import type { Run } from '../../store/runs/run.js';
import { skippedHooks } from '../../system/git/habits.js';
import { openRepo } from '../../system/git/repo.js';
import { requireSandbox } from '../../system/process/sandbox.js';
import { committedBase, previewRun, startRun } from '../start/start.js';
import type { Proposal } from '../start/unattended.js';
import { prepareWorkers } from './workers.js';

/** An unattended run that is ready to start. Nothing is written until `start` is called. */
export interface Launch {
  /** The state that the run would begin in. */
  readonly preview: State;
  readonly base: Rev;
  readonly warnings: readonly string[];
  start(signal: AbortSignal, typedRemote?: string): Promise<Run>;
}

export async function prepareLaunch(project: Project, { draft, expected, warnings }: Proposal): Promise<Launch> {
  const { settings, files, plan } = draft.scope;
  const repo = await openRepo(project.root);
  const preview = previewRun(project, draft);
  const { base, uncommitted } = await committedBase(repo);
  if (settings.sandbox.enabled && !draft.options.temporal) await requireSandbox();

  const hooks = await skippedHooks(repo);

  // These are read from the checkout, so they need no commit.
  const frozen = [...Object.values(files), ...(plan?.imports ?? []), ...expected.map(({ spec }) => spec)];
  const leftOut = uncommitted.filter((path) => !frozen.some((file) => file && repo.prefix + file.path === path));
  return {
    preview,
    base,
    warnings: [
      ...warnings,
      ...capWarnings(preview),
      ...uncommittedWarnings(leftOut),
      ...(hooks ? [`${hooks.detail}; ${hooks.fix}`] : []),
    ],
    async start(signal, typedRemote) {
      await prepareWorkers(project, draft.options, { base, typedRemote, signal });
      return startRun(project, repo, base, draft);
    },
  };
}

function uncommittedWarnings(paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  return [
    `the run starts from HEAD, without your ${plural(paths.length, 'uncommitted change')}: ${listSome(paths, 3)}`,
  ];
}
