import type { RemoteWorkflowInput } from './protocol.js';

export const DEFAULT_TASK_QUEUE = 'alembic';

export function workflowIdOf({ runId, effect, epoch }: RemoteWorkflowInput): string {
  return `alembic/${runId}/${effect}/${epoch}`;
}

export type Way = 'out' | 'back';

export function parcelsOf(runId: string): string {
  return `refs/alembic/parcels/${runId}`;
}

export interface ParcelRefs {
  readonly papers: string;
  readonly code: string;
}

export function parcelRefs({ runId, effect, epoch }: RemoteWorkflowInput, way: Way): ParcelRefs {
  const stem = `${parcelsOf(runId)}/${effect}-${epoch}-${way}`;
  return { papers: `${stem}-papers`, code: `${stem}-code` };
}

export function errandOf(ref: string): RemoteWorkflowInput | undefined {
  const [, runId, effect, epoch] = /^refs\/alembic\/parcels\/([^/]+)\/(\d+)-(\d+)-/.exec(ref) ?? [];
  return runId === undefined ? undefined : { runId, effect: Number(effect), epoch: Number(epoch) };
}

/** This ref is kept after the run, so that the project's history is sent only once. */
export function baseRef(commit: string): string {
  return `refs/alembic/bases/${commit}`;
}
