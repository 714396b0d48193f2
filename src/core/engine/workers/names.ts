import type { RemoteClaim } from './protocol.js';

export const DEFAULT_TASK_QUEUE = 'alembic';

export function workflowIdOf({ runId, effect, epoch }: RemoteClaim): string {
  return `alembic/${runId}/${effect}/${epoch}`;
}

export type Way = 'out' | 'back';

export function transferRefPrefix(runId: string): string {
  return `refs/alembic/parcels/${runId}`;
}

export interface TransferRefs {
  readonly papers: string;
  readonly code: string;
}

export function transferRefs({ runId, effect, epoch }: RemoteClaim, way: Way): TransferRefs {
  const stem = `${transferRefPrefix(runId)}/${effect}-${epoch}-${way}`;
  return { papers: `${stem}-papers`, code: `${stem}-code` };
}

export function remoteClaimOf(ref: string): RemoteClaim | undefined {
  const [, runId, effect, epoch] = /^refs\/alembic\/parcels\/([^/]+)\/(\d+)-(\d+)-/.exec(ref) ?? [];
  return runId === undefined ? undefined : { runId, effect: Number(effect), epoch: Number(epoch) };
}

/** This ref is kept after the run, so that the project's history is sent only once. */
export function baseRef(commit: string): string {
  return `refs/alembic/bases/${commit}`;
}
