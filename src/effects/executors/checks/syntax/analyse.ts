import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { assetPath } from '../../../system/assets.js';
import { type JOBS, type Job, type JobName, runJob } from './jobs.js';
import type { FromThread, ToThread } from './messages.js';
import { isOwnCode, type Sources } from './sources.js';

/** A server gives back the memory of its syntax trees after this long without a job. */
const IDLE_MS = 5 * 60_000;

// One thread for the whole process, so that its grammars are loaded and its code is compiled once.
const inTurn = pLimit(1);
let idle: { readonly thread: Worker; readonly timer: NodeJS.Timeout } | undefined;

type Arguments<N extends JobName> =
  Parameters<(typeof JOBS)[N]> extends [Sources, string, string, ...infer A] ? A : never;

/**
 * Analyses the change from `base` to `tree` in another thread. Parsing cannot be interrupted, and here it would keep
 * signals, timeouts and the other tasks waiting.
 */
export async function analyse<N extends JobName>(
  name: N,
  sources: Sources,
  base: string,
  tree: string,
  ...args: Arguments<N>
): Promise<Awaited<ReturnType<(typeof JOBS)[N]>>> {
  const job = { name, base, tree, args };
  const changes = await sources.trees.changes(base, tree);
  const hasCode = changes.some(({ path, oldPath }) => isOwnCode(path) || isOwnCode(oldPath));
  const result = await (hasCode ? inTurn(inThread, sources, job) : runJob(sources, job));
  return result as Awaited<ReturnType<(typeof JOBS)[N]>>;
}

async function inThread({ trees, signal }: Sources, job: Job): Promise<unknown> {
  signal?.throwIfAborted();
  const thread = takeThread();
  const send = (message: ToThread): void => thread.postMessage(message);
  try {
    send({ job });
    for await (const [message] of on(thread, 'message', { signal }) as AsyncIterable<[FromThread]>) {
      if ('result' in message) {
        keepThread(thread);
        return message.result;
      }
      const ask = trees[message.method] as (...args: readonly unknown[]) => Promise<unknown>;
      send({ id: message.id, answer: await ask(...message.args) });
    }
    throw new Error('broken invariant: the analysis ends with a result');
  } catch (error) {
    await thread.terminate();
    throw error;
  }
}

function takeThread(): Worker {
  const thread = idle?.thread ?? new Worker(assetPath('bin/analysis.cjs'), { execArgv: [], env: {} });
  clearTimeout(idle?.timer);
  idle = undefined;
  thread.ref();
  return thread;
}

function keepThread(thread: Worker): void {
  const end = (): void => {
    idle = undefined;
    void thread.terminate();
  };
  idle = { thread, timer: setTimeout(end, IDLE_MS).unref() };
  thread.unref();
}
