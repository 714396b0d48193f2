import { setTimeout as sleep } from 'node:timers/promises';
import type { RemoteClaim } from '../../../core/engine/workers/protocol.js';
import type { Meter } from '../../executors/agents/adapters/meter.js';
import type { Ending, Server, WorkflowStatus } from './server.js';

/** Waits for a workflow to end, and meanwhile passes on what its worker is doing. */
export type ServerWatch = (remoteClaim: RemoteClaim, watcher: Watcher) => Promise<Ending>;

export interface Watcher {
  readonly signal: AbortSignal;
  readonly meter?: Meter;
  report(activity: string): void;
}

const POLL_MS = 2000;
const IDLE_POLLS = 3;

/** `onIdle` is called once for each period in which effects wait on a queue and no worker has any of them. */
export function watchServer(server: Server, onIdle: (queue: string) => void): ServerWatch {
  const lastServedAt = new Map<string, number>();
  const idle = new Set<string>();

  function noteServed(queue: string): void {
    lastServedAt.set(queue, Date.now());
    idle.delete(queue);
  }

  function noteWaiting(queue: string): void {
    if (idle.has(queue) || Date.now() - (lastServedAt.get(queue) ?? 0) < POLL_MS * IDLE_POLLS) return;
    idle.add(queue);
    onIdle(queue);
  }

  return async (remoteClaim, { report, meter, signal }) => {
    const over = new AbortController();
    const watching = AbortSignal.any([signal, over.signal]);
    let last: WorkflowStatus | undefined;

    async function watch(): Promise<never> {
      for (let looksInVain = 0; ; ) {
        await sleep(POLL_MS, undefined, { signal: watching });
        const workflowStatus = await server.look(remoteClaim, watching);
        if (!workflowStatus?.isOpen) continue;
        if (!last || describe(last) !== describe(workflowStatus)) report(describe(workflowStatus));
        if (workflowStatus.usage) meter?.report(workflowStatus.usage, remoteClaim.epoch);
        last = workflowStatus;
        looksInVain = workflowStatus.worker ? 0 : looksInVain + 1;
        if (workflowStatus.worker) noteServed(workflowStatus.queue);
        else if (looksInVain >= IDLE_POLLS) noteWaiting(workflowStatus.queue);
      }
    }

    try {
      const ending = await Promise.race([server.ending(remoteClaim, watching), watch()]);
      if (last && 'receipt' in ending) noteServed(last.queue);
      return ending;
    } finally {
      over.abort();
    }
  };
}

function describe({ worker, activity }: WorkflowStatus): string {
  return worker ? `${activity || 'working'} (on ${worker})` : 'waiting for a worker';
}
