import { BlobId, ObjectId } from '../../base/primitives.js';
import { partsIn } from '../../base/schema-parts.js';
import { CheckDefinition } from '../../schema/values/check-definition.js';
import type { Settings } from '../../schema/values/settings.js';
import type { AgentInput, ChecksInput, Effect } from '../effect-input.js';
import { Reply } from './protocol.js';

export type RemoteInput = AgentInput | ChecksInput;

export interface RemoteEffect extends Effect {
  readonly input: RemoteInput;
}

/** Merging, landing and publishing stay with the coordinator, which owns the branch. */
export function isForWorkers(effect: Effect): effect is RemoteEffect {
  return effect.input.kind === 'agent' || effect.input.kind === 'checks';
}

export function queueFor({ kind }: RemoteInput, queues: Settings['taskQueues'], otherwise: string): string {
  return (kind === 'agent' ? queues.agent : queues.check) ?? otherwise;
}

/** What must travel with a message. */
export interface Payload {
  readonly commits: readonly string[];
  readonly trees: readonly string[];
  readonly blobs: readonly BlobId[];
  /** Blobs that are test reports, each of which names its log. */
  readonly reports: readonly BlobId[];
}

/** Only what this effect names, so held-out tests go with their check and with nothing else. */
export function outgoingPayload(input: RemoteInput): Payload {
  if (input.kind === 'agent') {
    const blobs = input.prompt.flatMap((part) => (typeof part === 'string' ? [] : [part.blob]));
    return { commits: [input.base.commit, input.from.commit], trees: [], blobs, reports: [] };
  }
  const definitions = input.checks.map(({ definition }) => definition);
  return {
    commits: [input.subject.commit],
    trees: [
      input.base,
      ...(input.origin ? [input.origin] : []),
      ...definitions.flatMap((check) => partsIn(CheckDefinition, check, ObjectId)),
    ],
    blobs: definitions.flatMap((check) => partsIn(CheckDefinition, check, BlobId)),
    reports: input.suites.map(({ report }) => report),
  };
}

export function returningPayload(reply: Reply, work?: string): Payload {
  const suites = reply.kind === 'checks' ? reply.runs.flatMap((run) => run.suites ?? []) : [];
  return {
    commits: work === undefined ? [] : [work],
    trees: [],
    blobs: partsIn(Reply, reply, BlobId),
    reports: suites.map(({ report }) => report),
  };
}
