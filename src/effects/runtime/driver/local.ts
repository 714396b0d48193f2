import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { invariant } from '../../../core/base/refusal.js';
import { routeOf } from '../../../core/schema/values/route.js';
import { executeHere, type Reporter } from '../../executors/execute.js';
import { requireBranch } from '../../executors/landing/branch.js';
import { type Activity, activityReporter } from '../../store/runs/activity.js';
import { answersDirOf, answersIn } from '../../store/runs/answers.js';
import { type Run, siteOf } from '../../store/runs/run.js';
import { type Place, type Site, sweepTempDirs } from '../../store/site/site.js';
import { sweepPool } from '../../store/workspaces/pool.js';
import { trimPool } from '../../store/workspaces/trim.js';
import { isLocked, lockIfFree, type Unlock } from '../../system/lock.js';
import { requireSandbox } from '../../system/process/sandbox.js';
import { Refused } from '../../system/refused.js';
import { endAbandonedPrograms } from './abandoned.js';
import { CLOCK } from './clock.js';
import { type DriveOptions, drive, type Executor } from './drive.js';
import { driverLockOf, ownerLockOf } from './liveness.js';

export interface LocalOptions extends DriveOptions {
  readonly onActivity?: (activity: Activity) => void;
  /** Puts something in front of the local executor, such as Temporal. */
  readonly route?: (local: Executor, site: Site, reporter: Reporter) => Executor;
}

/** Ends the programs that dead drivers left running, and keeps their unfinished work under a ref. */
export async function cleanUpAfterCrashes(site: Place): Promise<void> {
  sweepTempDirs(site);
  await sweepPool(site);
}

const LOCK_TRIES = 5;

/** Two drivers would be safe, but would share the work in a way that neither user expects. */
export async function becomeDriver(run: Run): Promise<Unlock> {
  for (let tries = 0; tries < LOCK_TRIES; tries++) {
    const unlock = lockIfFree(driverLockOf(run.dir));
    if (unlock) return unlock;
    // `status` holds the lock for an instant when it looks.
    await sleep(20);
  }
  const { id } = run.state;
  throw new Refused(
    'refused',
    `run ${id} is being driven by another process`,
    `watch it with \`alembic log ${id} --follow\`, or end it with \`alembic cancel ${id}\``,
  );
}

/** Drives a run on this machine's clock, processes and git. */
export async function driveHere(run: Run, options: LocalOptions): Promise<void> {
  if (run.state.scope.settings.sandbox.enabled && !options.route) await requireSandbox();
  const site = await siteOf(run);
  endAbandonedPrograms(run);
  await cleanUpAfterCrashes(site);
  // Once a run is over, its branch belongs to the user and is no longer checked.
  const keepsBranch = routeOf(run.state).drivenBy === 'engine' && run.state.outcome === undefined;
  if (keepsBranch) await requireBranch(site.repo, run.state);

  const reporter: Reporter = ({ id, input }) =>
    activityReporter(run.dir, run.project.author.secrets, { effect: id, task: input.task }, options.onActivity);
  const local: Executor = (effect, signal, meter) => executeHere(site, effect, signal, reporter(effect), meter);
  const owner = `${process.pid}-${randomBytes(4).toString('hex')}`;
  if (routeOf(run.state).drivenBy === 'engine')
    rmSync(join(ownerLockOf(run.dir, owner), '..'), { recursive: true, force: true });
  const unlock = invariant(lockIfFree(ownerLockOf(run.dir, owner)), 'a new name is free');
  const ports = {
    owner,
    isAlive: (other: string) => isLocked(ownerLockOf(run.dir, other)),
    execute: options.route?.(local, site, reporter) ?? local,
    answers: answersIn(run.dir, run.project.author.secrets),
    ...CLOCK,
  };
  try {
    await drive(run, ports, options);
  } finally {
    rmSync(ownerLockOf(run.dir, owner), { force: true });
    unlock();
  }
  if (!options.signal.aborted) await trimPool(site);
  if (run.state.outcome?.status === 'DONE') rmSync(answersDirOf(run.dir), { recursive: true, force: true });
  if (keepsBranch && run.state.outcome?.status === 'DONE') await requireBranch(site.repo, run.state);
}
