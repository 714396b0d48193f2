import { setTimeout as sleep } from 'node:timers/promises';
import type { RemoteWorkflowInput } from '../../../core/engine/workers/protocol.js';
import type { Meter } from '../../executors/agents/adapters/meter.js';
import type { Ending, Server, Sighting } from './server.js';

/** Waits for a workflow to end, and meanwhile passes on what its worker is doing. */
export type ServerWatch = (errand: RemoteWorkflowInput, watcher: Watcher) => Promise<Ending>;

export interface Watcher {
  readonly signal: AbortSignal;
  readonly meter?: Meter;
  report(activity: string): void;
}

const LOOK_MS = 2000;
const PATIENT_LOOKS = 3;

/** `onIdle` is called once for each period in which effects wait on a queue and no worker has any of them. */
export function watchServer(server: Server, onIdle: (queue: string) => void): ServerWatch {
  const lastServedAt = new Map<string, number>();
  const idle = new Set<string>();

  function noteServed(queue: string): void {
    lastServedAt.set(queue, Date.now());
    idle.delete(queue);
  }

  function noteWaiting(queue: string): void {
    if (idle.has(queue) || Date.now() - (lastServedAt.get(queue) ?? 0) < LOOK_MS * PATIENT_LOOKS) return;
    idle.add(queue);
    onIdle(queue);
  }

  return async (errand, { report, meter, signal }) => {
    const over = new AbortController();
    const watching = AbortSignal.any([signal, over.signal]);
    let last: Sighting | undefined;

    async function watch(): Promise<never> {
      for (let looksInVain = 0; ; ) {
        await sleep(LOOK_MS, undefined, { signal: watching });
        const sighting = await server.look(errand, watching);
        if (!sighting?.isOpen) continue;
        if (!last || describe(last) !== describe(sighting)) report(describe(sighting));
        if (sighting.usage) meter?.report(sighting.usage, errand.epoch);
        last = sighting;
        looksInVain = sighting.worker ? 0 : looksInVain + 1;
        if (sighting.worker) noteServed(sighting.queue);
        else if (looksInVain >= PATIENT_LOOKS) noteWaiting(sighting.queue);
      }
    }

    try {
      const ending = await Promise.race([server.ending(errand, watching), watch()]);
      if (last && 'receipt' in ending) noteServed(last.queue);
      return ending;
    } finally {
      over.abort();
    }
  };
}

function describe({ worker, activity }: Sighting): string {
  return worker ? `${activity || 'working'} (on ${worker})` : 'waiting for a worker';
}
