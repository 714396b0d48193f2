import { setTimeout as sleep } from 'node:timers/promises';
import { executeHere } from '../../executors/execute.js';
import { unjournalledLanding } from '../../executors/landing/unjournalled.js';
import { endAbandonedPrograms } from '../../runtime/driver/abandoned.js';
import { finishLastLanding } from '../../runtime/driver/cancelled.js';
import { isDriven } from '../../runtime/driver/liveness.js';
import { cleanUpAfterCrashes } from '../../runtime/driver/local.js';
import { type Run, siteOf } from '../../store/runs/run.js';
import { unlessRefused } from '../../system/refused.js';
import { stopOnWorkers } from './workers.js';

const DRIVER_WAIT_MS = 10_000;

/** Ends a run for good. A live driver stops its own programs, and those of a dead one are ended here. */
export function cancelRun(
  run: Run,
  reason: string | undefined,
  signal: AbortSignal,
  warn: (text: string) => void,
): Promise<void> {
  return cancelHere(run, reason, signal).finally(() => stopOnWorkers(run, warn));
}

async function cancelHere(run: Run, reason: string | undefined, signal: AbortSignal): Promise<void> {
  endAbandonedPrograms(run);
  const landed = await unjournalledLanding(run.state, run.project.root);
  const refusal = await run.submit({ type: 'cancel', data: { reason, landed } });
  // A second cancel is refused, but still finishes any clean-up that a crash interrupted.
  if (run.state.outcome?.status === 'CANCELLED') await cleanUp(run, signal);
  unlessRefused(refusal);
}

async function cleanUp(run: Run, signal: AbortSignal): Promise<void> {
  const deadline = Date.now() + DRIVER_WAIT_MS;
  while (isDriven(run.dir) && Date.now() < deadline) await sleep(50, undefined, { signal });
  const site = await siteOf(run);
  await cleanUpAfterCrashes(site);
  await finishLastLanding(run, (effect) => executeHere(site, effect, signal, () => {}), signal);
}
