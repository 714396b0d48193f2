import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { COMMANDS } from '../../core/commands.js';
import { invariant } from '../../core/refusal.js';
import { worksInPlace } from '../../core/scope/scope.js';
import { redactAll } from '../../core/secrets.js';
import { executeHere, type Reporter } from '../executors.js';
import { readNote, replaceFile } from '../files.js';
import { isLocked, lockIfFree, type Unlock } from '../journal/lock.js';
import { requireSandbox } from '../process/sandbox.js';
import { Refused } from '../refused.js';
import { type Activity, activityReporter } from '../runs/activity.js';
import { type Run, siteOf } from '../runs/run.js';
import { type Site, sweepJobs } from '../site.js';
import { sweepPool } from '../workspaces/pool.js';
import { type DriveOptions, drive, type Executor } from './drive.js';
import { driverLockOf, ownerLockOf } from './liveness.js';

export interface LocalOptions extends DriveOptions {
  readonly onActivity?: (activity: Activity) => void;
  /** Puts something in front of the local executor, such as Temporal. */
  readonly route?: (local: Executor, site: Site, reporter: Reporter) => Executor;
}

/** Ends the programs that dead drivers left running, and keeps their unfinished work under a ref. */
export async function clearUpAfterCrashes(site: Site): Promise<void> {
  sweepJobs(site);
  await sweepPool(site);
}

/** An answer that was paid for waits on disk until the journal has it, so that a crash between them costs nothing. */
function keepingAnswers(folder: string, run: Run, execute: Executor): Executor {
  return async (effect, signal) => {
    if (effect.input.kind !== 'agent') return execute(effect, signal);
    const path = join(folder, `${effect.id}.json`);
    const kept = COMMANDS.finishAgent.safeParse(readNote(path)).data;
    if (kept) return { type: 'finishAgent', data: { ...kept, epoch: effect.epoch } };
    const outcome = await execute(effect, signal);
    if (outcome.type === 'finishAgent' && !outcome.data.outcome.failure) {
      replaceFile(path, JSON.stringify(redactAll(outcome.data, run.project.author.secrets)));
    }
    return outcome;
  };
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
  if (run.state.scope.settings.sandbox.enabled) await requireSandbox();
  const site = await siteOf(run);
  await clearUpAfterCrashes(site);

  const reporter: Reporter = ({ id, input }) =>
    activityReporter(run.dir, run.project.author.secrets, { effect: id, task: input.task }, options.onActivity);
  const local: Executor = (effect, signal) => executeHere(site, effect, signal, reporter(effect));
  const answers = join(run.dir, 'answers');
  const unsubscribe = run.subscribe((entries) => {
    for (const entry of entries) {
      if (entry.type === 'agent.finished') rmSync(join(answers, `${entry.data.effect}.json`), { force: true });
    }
  });

  const owner = `${process.pid}-${randomBytes(4).toString('hex')}`;
  if (!worksInPlace(run.state.kind)) rmSync(join(ownerLockOf(run.dir, owner), '..'), { recursive: true, force: true });
  const unlock = invariant(lockIfFree(ownerLockOf(run.dir, owner)), 'a new name is free');
  const ports = {
    owner,
    isAlive: (other: string) => isLocked(ownerLockOf(run.dir, other)),
    execute: keepingAnswers(answers, run, options.route?.(local, site, reporter) ?? local),
    now: Date.now,
    after(ms: number, callback: () => void) {
      const timer = setTimeout(callback, ms);
      return () => clearTimeout(timer);
    },
  };
  try {
    await drive(run, ports, options);
  } finally {
    unsubscribe();
    rmSync(ownerLockOf(run.dir, owner), { force: true });
    unlock();
  }
}
