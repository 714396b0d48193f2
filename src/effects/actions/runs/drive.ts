import type { CommandData } from '../../../core/schema/commands/table.js';
import { becomeDriver, driveHere } from '../../runtime/driver/local.js';
import type { Activity } from '../../store/runs/activity.js';
import { hasJournal, type Run, requireAllowed, submitCommand } from '../../store/runs/run.js';
import { writeViews } from '../../store/runs/views.js';
import { adoptNewTasks } from '../start/drift.js';
import { type Edits, findEdits } from './edits.js';
import { withWorkers } from './workers.js';

export type Resumption = CommandData<'resume'>;

/** Shows a run while it is driven. */
export interface DriveListener {
  onActivity(activity: Activity): void;
  /** On a resume, after the DAG's new tasks have been adopted. */
  onEdits(edits: Edits): void;
  /** An error is about to be thrown, and the run can be resumed. */
  onStopped(): void;
  warn(text: string): void;
  stop(): void;
}

export interface DriveRequest {
  /** Absent for a run that has just been started. */
  readonly resumption?: Resumption;
  /** `--remote` as it was typed this time. It may hold a password, so the journal does not have it. */
  readonly typedRemote?: string;
  readonly signal: AbortSignal;
  /** Called once the driver's lock is held. */
  listen(): Promise<DriveListener>;
}

/** Holds the driver's lock while `work` runs. */
export async function asDriver(run: Run, work: () => Promise<void>): Promise<void> {
  // Checked before the lock, so that an agent is not told to cancel the run that holds it.
  requireAllowed(run.project, run.state.id, 'resume');
  const unlock = await becomeDriver(run);
  try {
    await work();
  } finally {
    unlock();
  }
}

/** Drives a DAG or a plan until it ends, needs a person or is interrupted. */
export function driveRun(run: Run, request: DriveRequest): Promise<void> {
  return asDriver(run, async () => {
    const listener = await request.listen();
    try {
      run.refresh();
      if (request.resumption) {
        listener.onEdits(await findEdits(run, adoptNewTasks));
        await submitCommand(run, { type: 'resume', data: request.resumption });
      }
      await carryOutEffects(run, request, listener);
    } finally {
      listener.stop();
    }
  });
}

async function carryOutEffects(
  run: Run,
  { typedRemote, signal }: DriveRequest,
  listener: DriveListener,
): Promise<void> {
  try {
    writeViews(run);
    const planDriver =
      run.state.kind === 'plan' ? (await import('../../runtime/plans/local.js')).planOf(run) : undefined;
    const options = { planDriver, signal, onActivity: listener.onActivity };
    await withWorkers(run, { typedRemote, warn: listener.warn }, (route) => driveHere(run, { ...options, route }));
  } catch (error) {
    if (!run.state.outcome && hasJournal(run)) listener.onStopped();
    throw error;
  }
}
