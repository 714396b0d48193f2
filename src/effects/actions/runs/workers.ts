import type { Rev } from '../../../core/base/primitives.js';
import { plural } from '../../../core/base/text.js';
import type { RunOptions } from '../../../core/schema/values/scope.js';
import { allPending } from '../../../core/state/selectors/effects.js';
import type { LocalOptions } from '../../runtime/driver/local.js';
import { loadCoordinator } from '../../runtime/temporal/packages.js';
import type { Project } from '../../store/project/project.js';
import type { Run } from '../../store/runs/run.js';
import { haltFrom } from '../../system/refused.js';

/** Before a run on workers is started, so that a missing package or a wrong remote leaves no run behind. */
export async function prepareWorkers(
  project: Project,
  { temporal }: RunOptions,
  { base, typedRemote, signal }: { base: Rev; typedRemote?: string; signal: AbortSignal },
): Promise<void> {
  if (!temporal) return;
  const { prepareRemote } = await loadCoordinator();
  await prepareRemote(project, { ...temporal, remote: typedRemote ?? temporal.remote }, base.commit, signal);
}

interface WorkerOptions {
  /** `--remote`, if it was given this time. */
  readonly typedRemote?: string;
  warn(notice: string): void;
}

function warnOfLeftEffects({ state }: Run, warn: WorkerOptions['warn']): void {
  const left = allPending(state).filter(({ owner, request }) => owner && ['agent', 'checks'].includes(request.kind));
  if (left.length === 0) return;
  warn(
    `workers may go on with ${plural(left.length, 'effect')}: a resume collects the results, and \`alembic cancel ${state.id}\` stops the work`,
  );
}

/**
 * Gives `drive` the route to the run's workers, if it has any. Ctrl-C stops them too, as it stops local agents. Any
 * other end of this process, such as a restart or a lost terminal, leaves them working for the next driver.
 */
export async function withWorkers(
  run: Run,
  { typedRemote, warn }: WorkerOptions,
  drive: (route: LocalOptions['route']) => Promise<void>,
): Promise<void> {
  const { temporal } = run.state.options;
  if (!temporal) return drive(undefined);
  let isInterrupted = false;
  process.once('SIGINT', () => {
    isInterrupted = true;
  });
  const { openCoordinator } = await loadCoordinator();
  const coordinator = await openCoordinator(run, temporal, {
    url: typedRemote,
    warn,
    isInterrupted: () => isInterrupted,
  });
  try {
    await drive(coordinator.route);
  } finally {
    await coordinator.close();
    if (!isInterrupted) warnOfLeftEffects(run, warn);
  }
}

/** Stops the effects that a dead driver left with the workers. The run is cancelled whether or not that works. */
export async function stopOnWorkers(run: Run, warn: WorkerOptions['warn']): Promise<void> {
  if (run.state.outcome?.status !== 'CANCELLED') return;
  await withWorkers(run, { warn }, async () => {}).catch((error: unknown) => {
    const { message, hint } = haltFrom(error);
    warn(`its workers were not told: ${message}; ${hint}`);
  });
}
