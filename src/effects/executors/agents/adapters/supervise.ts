import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { stripVTControlCharacters } from 'node:util';
import { LIMITS } from '../../../../core/base/limits.js';
import type { Ending } from '../../../../core/formats/streams/failure.js';
import { readEnd } from '../../../system/files.js';
import type { Launch } from '../../../system/process/processes.js';
import type { Turn } from './adapter.js';
import { stopWhenIdle } from './idle.js';
import { withoutLines } from './line-filter.js';

const DEFAULT_IDLE_SECONDS = 600;
/** Time for a program to save its conversation and exit by itself. */
const LINGER_MS = 3000;
/** Once the budget is used up, wait this long for a result that has already been paid for. */
const RESULT_MS = 100;
const STDERR_BYTES = 16 * 1024;

/** A running program, as the code that speaks its protocol sees it. */
export interface Connection {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Sets whether the program has given its result. One that keeps running after that is soon ended. */
  setDone(done: boolean): void;
  stop(): void;
}

export interface Supervised {
  readonly ending: Ending;
  readonly logFiles: readonly string[];
}

/**
 * Runs a program while `talk` exchanges messages with it, and then ends it. Its output is logged, except for lines that
 * start with `unlogged`.
 */
export async function supervise(
  turn: Turn,
  launch: Pick<Launch, 'argv' | 'env' | 'input'>,
  talk: (line: Connection) => Promise<void>,
  unlogged?: string,
): Promise<Supervised> {
  const { cwd, timeoutSeconds } = turn;
  const idleSeconds = turn.profile.idleSeconds ?? DEFAULT_IDLE_SECONDS;
  const child = await turn.processes.start({ ...launch, cwd, timeoutSeconds, unconfined: true });
  const idle = stopWhenIdle(child, idleSeconds);

  let linger: NodeJS.Timeout | undefined;
  let isDone = false;
  const setDone = (done: boolean): void => {
    isDone = done;
    clearTimeout(linger);
    if (done) linger = setTimeout(child.stop, LINGER_MS).unref();
  };

  let overspent = false;
  const stopSpending = (): void => {
    setTimeout(() => {
      overspent = !isDone;
      if (overspent) child.stop();
    }, RESULT_MS).unref();
  };
  if (turn.meter?.overspent.aborted) stopSpending();
  turn.meter?.overspent.addEventListener('abort', stopSpending);

  // Not a pipe, so that the program is never blocked, and the log is whole, even if `talk` stops reading.
  const stdout = new PassThrough();
  const eventsFile = join(turn.tempDir, `${crypto.randomUUID()}.stdout`);
  const log = createWriteStream(eventsFile);
  child.stdout.on('data', (chunk: Buffer) => {
    idle.touch();
    if (!stdout.destroyed) stdout.write(chunk);
    if (log.bytesWritten > LIMITS.outputBytes) child.stop();
  });
  const kept = unlogged === undefined ? new PassThrough() : withoutLines(unlogged);
  const logging = pipeline(child.stdout, kept, log).finally(() => stdout.end());

  const talking = talk({ stdin: child.stdin, stdout, setDone, stop: child.stop });
  const [exit] = await Promise.all([child.exited, talking, logging]);
  const timeout = exit.timedOut ? ({ kind: 'timeout', seconds: timeoutSeconds } as const) : undefined;
  const overran = idle.fired() ? ({ kind: 'idle', seconds: idleSeconds } as const) : timeout;
  const stderr = stripVTControlCharacters(await readEnd(exit.logFile, STDERR_BYTES));
  return { ending: { ...exit, overran, overspent, stderr }, logFiles: [eventsFile, exit.logFile] };
}
