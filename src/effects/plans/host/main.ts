// The plan host: the only process in which a plan's code runs.
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import type { HostRequest } from './protocol.js';
import { openSession, type Session } from './session.js';
import { IDLE, watchSteps } from './watchdog.js';

function serve(): void {
  const counter = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  new Worker(new URL(import.meta.url), { workerData: counter, execArgv: [] }).unref();
  let steps = 0;
  let session: Session | undefined;

  process.on('message', (request: HostRequest) => {
    if ('open' in request) session = openSession(request.open, () => Atomics.store(counter, 0, ++steps));
    const turn = 'open' in request ? session?.start() : session?.deliver(request.deliver);
    Atomics.store(counter, 0, IDLE);
    process.send?.(turn);
  });
  // A plan may start a call now and await it later, or never.
  process.on('unhandledRejection', () => {});
}

if (isMainThread) serve();
else watchSteps(workerData);
