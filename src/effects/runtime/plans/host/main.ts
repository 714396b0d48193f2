// The plan host: the only process in which a plan's code runs.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { inspect } from 'node:util';
import { isMainThread, Worker, workerData } from 'node:worker_threads';
import type { HostRequest, Turn } from './protocol.js';
import { openSession, type Session } from './session.js';
import { IDLE, watchSteps } from './watchdog.js';

function brokenTurn(error: unknown): Turn {
  const hint = 'this is a bug in alembic: please report it';
  return { calls: [], fault: { refused: 'environment', message: `the plan host failed: ${inspect(error)}`, hint } };
}

function serve(): void {
  const counter = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  new Worker(new URL(import.meta.url), { workerData: counter, execArgv: [] }).unref();
  let steps = 0;
  let session: Session;

  // A plan may start a call now and await it later, so a rejection counts only if nothing has handled it by the end.
  const unhandled = new Map<Promise<unknown>, unknown>();
  process.on('unhandledRejection', (reason, promise) => unhandled.set(promise, reason));
  process.on('rejectionHandled', (promise) => unhandled.delete(promise));

  async function answer(request: HostRequest): Promise<Turn> {
    if ('open' in request) session = openSession(request.open, () => Atomics.store(counter, 0, ++steps));
    const turn = 'open' in request ? session.start() : session.deliver(request.deliver);
    Atomics.store(counter, 0, IDLE);
    if (!turn.ending || turn.ending.failure) return turn;
    // Node reports unhandled rejections only between turns of the event loop.
    await nextTurn();
    const [reason] = unhandled.values();
    return unhandled.size === 0 ? turn : { ...turn, ending: { failure: session.failureOf(reason) } };
  }

  process.on('message', async (request: HostRequest) => process.send?.(await answer(request).catch(brokenTurn)));
}

if (isMainThread) serve();
else watchSteps(workerData);
