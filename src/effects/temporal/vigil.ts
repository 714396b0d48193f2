import { setTimeout as sleep } from 'node:timers/promises';
import type { Errand } from '../../core/workers/protocol.js';
import type { Ending, Server } from './server.js';

/** Waits for a workflow to end, and meanwhile passes on what its worker is doing. */
export type Vigil = (errand: Errand, report: (activity: string) => void, signal: AbortSignal) => Promise<Ending>;

const LOOK_MS = 2000;
const PATIENCE_MS = 5000;

/** `onIdle` is called once for each spell in which effects wait on a queue and no worker has any of them. */
export function keepVigil(server: Server, onIdle: (queue: string) => void): Vigil {
  const lastServedAt = new Map<string, number>();
  const idle = new Set<string>();

  function served(queue: string): void {
    lastServedAt.set(queue, Date.now());
    idle.delete(queue);
  }

  return async (errand, report, signal) => {
    const over = new AbortController();
    const watching = AbortSignal.any([signal, over.signal]);
    let waitingSince: number | undefined;
    let lastSaid = '';

    async function watch(): Promise<never> {
      for (;;) {
        await sleep(LOOK_MS, undefined, { signal: watching });
        const sighting = await server.look(errand, watching);
        if (!sighting?.isOpen) continue;
        const { queue, worker, activity } = sighting;
        const said = worker ? `${activity || 'working'} (on ${worker})` : 'waiting for a worker';
        if (said !== lastSaid) report(said);
        lastSaid = said;
        if (worker) served(queue);
        waitingSince ??= Date.now() - LOOK_MS;
        if (idle.has(queue) || Date.now() - Math.max(waitingSince, lastServedAt.get(queue) ?? 0) < PATIENCE_MS)
          continue;
        idle.add(queue);
        onIdle(queue);
      }
    }

    try {
      return await Promise.race([server.ending(errand, watching), watch()]);
    } finally {
      over.abort();
    }
  };
}
