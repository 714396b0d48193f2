import { fork } from 'node:child_process';
import { type Refusal, refuse } from '../../../core/base/refusal.js';
import { malformed } from '../../../core/workflows/plans/faults.js';
import { assetPath } from '../../system/assets.js';
import { type Host, SPIN_SECONDS, SPIN_SIGNAL, type Turn } from './host/protocol.js';

const HEAP_MIB = 1024;

/** Dates and numbers are formatted alike on every machine, and the host sees no secret. */
const ENVIRONMENT = { TZ: 'UTC', LC_ALL: 'en_US.UTF-8' };

function whyItEnded(plan: string, how: string): Refusal {
  if (how === SPIN_SIGNAL) {
    const problem = `was stopped: it ran for ${SPIN_SECONDS} seconds without waiting on a hook`;
    return malformed(plan, problem, 'look for a loop with no end; to wait, use `await h.sleep(ms)`');
  }
  if (how === 'SIGABRT' || how === 'SIGTRAP') {
    const problem = `was stopped: it filled its ${HEAP_MIB} MiB of memory`;
    return malformed(plan, problem, 'look for a loop with no end, or a list that only grows');
  }
  return refuse('environment', `the process that ran ${plan} ended unexpectedly (${how})`, 'try again');
}

/** The host ends by itself when this process does. */
export function startHostProcess(plan: string): Host {
  const child = fork(assetPath('bin/plan-host.js'), {
    env: ENVIRONMENT,
    execArgv: [`--max-old-space-size=${HEAP_MIB}`, '--disallow-code-generation-from-strings'],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    // Ctrl-C is for the driver, which then stops the host.
    detached: true,
  });
  let reply = (_turn: Turn): void => {};
  let last: Turn | undefined;
  child.on('message', (turn: Turn) => reply(turn));
  const ended = new Promise<string>((resolve) => {
    child.once('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
    child.on('error', (error) => resolve(error.message));
  }).then((how) => {
    last = { calls: [], fault: whyItEnded(plan, how) };
    reply(last);
  });

  return {
    ask: (request) =>
      new Promise((resolve) => {
        reply = resolve;
        if (last) resolve(last);
        else child.send(request);
      }),
    stop() {
      child.kill('SIGKILL');
      return ended;
    },
  };
}
