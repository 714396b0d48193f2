import { SPIN_SECONDS, SPIN_SIGNAL } from './protocol.js';

const POLL_MS = 200;

/** What the shared counter holds while the plan is not running. */
export const IDLE = 0;

/**
 * Runs in a thread of its own, and ends the host when one step of the plan never returns. It counts processor time, so
 * a busy or sleeping machine is not taken for a loop, and it works when the driver is gone.
 */
export function watchSteps(counter: Int32Array): void {
  let current = { step: IDLE, since: process.cpuUsage() };
  setInterval(() => {
    const step = Atomics.load(counter, 0);
    if (step === IDLE || step !== current.step) current = { step, since: process.cpuUsage() };
    const { user, system } = process.cpuUsage(current.since);
    if (user + system > SPIN_SECONDS * 1e6) process.kill(process.pid, SPIN_SIGNAL);
  }, POLL_MS);
}
