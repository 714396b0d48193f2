// The thread in which source is analysed, one job at a time. Git is asked through the main thread.
import { parentPort } from 'node:worker_threads';
import type { SourceFile } from '../../../../core/analysis/source/files/file.js';
import type { Trees } from '../../../system/git/trees.js';
import { type Job, runJob } from './jobs.js';
import type { FromThread, Query, ToThread } from './messages.js';
import { openSources } from './sources.js';

/** The tasks of a run share most of their tests, so this much stays parsed from one tree to the next. */
const MAX_KEPT_CHARS = 1_000_000;

function serve(port: NonNullable<typeof parentPort>): void {
  const send = (message: FromThread): void => port.postMessage(message);
  const waiting = new Map<number, (answer: never) => void>();
  const parsed = new Map<string, SourceFile[]>();
  let nextId = 0;
  let lastTree = '';

  const asking =
    (method: Query['method']) =>
    (...args: unknown[]): Promise<never> =>
      new Promise((resolve) => {
        waiting.set(++nextId, resolve);
        send({ id: nextId, method, args });
      });
  const readOnly = (): Promise<never> => Promise.reject(new Error('broken invariant: an analysis only reads'));
  const trees: Trees = {
    list: asking('list'),
    read: asking('read'),
    readMany: asking('readMany'),
    changes: asking('changes'),
    patch: readOnly,
    graft: readOnly,
    write: readOnly,
  };

  async function work(job: Job): Promise<void> {
    const kept = [...parsed.values()].flat().reduce((sum, { text }) => sum + text.length, 0);
    if (job.tree !== lastTree && kept > MAX_KEPT_CHARS) parsed.clear();
    lastTree = job.tree;
    send({ result: await runJob(openSources(trees, parsed), job) });
  }

  // A job that throws ends the thread, and its error reaches the main one.
  port.on('message', (message: ToThread) => {
    if ('job' in message) return work(message.job);
    waiting.get(message.id)?.(message.answer as never);
    return waiting.delete(message.id);
  });
}

if (parentPort) serve(parentPort);
