import type { Rev, Usage } from '../../base/primitives.js';
import type { Stamp } from '../../base/schema-table.js';
import { trieDelete, trieGet, trieSet, trieValues } from '../../base/trie.js';
import type { AgentRequest, Share } from '../../schema/events/effects.js';
import type { Alone } from '../../schema/values/sharing.js';
import type { State } from './state.js';
import type { WorkflowRequest } from './workflows.js';

export type EffectRequest =
  | ({ readonly kind: 'agent' } & AgentRequest)
  | { readonly kind: 'checks'; readonly task?: string; readonly clean?: true }
  | { readonly kind: 'merge'; readonly task: string; readonly base: Rev; readonly onto: Rev; readonly work: Rev }
  | {
      readonly kind: 'landing';
      readonly task: string;
      readonly parent: Rev;
      /** The second parent of a merge of the base. */
      readonly merged?: Rev;
      readonly tree: string;
      readonly at: number;
    }
  | { readonly kind: 'promotion'; readonly task: string; readonly from: Rev; readonly winner: Rev }
  | WorkflowRequest;

/** An effect that was requested and is not yet settled. */
export interface PendingEffect {
  /** The `seq` and the hash of the line that requested it. */
  readonly id: number;
  readonly hash: string;
  readonly request: EffectRequest;
  /** How often it was claimed. Only the latest claim may report an outcome. */
  epoch: number;
  owner?: string;
  deferred?: { until: number; reason: string; times: number };
  /** For a trial: another trial ran during its latest claim. */
  overlapped?: boolean;
  /** For a trial whose result was discarded under the claim `epoch`. */
  alone?: Alone & { epoch: number };
  /** For an agent call: the limits of its latest claim. */
  share?: Share;
  standIn?: string;
  /**
   * The usage last reported under the claim `epoch`, for the call that the claim `origin` began. It is already counted.
   */
  streamed?: { usage: Usage; epoch: number; origin: number };
  /** The files that it continues from, and what it used before it last stopped. */
  kept?: Rev;
  lastUsage?: Usage;
}

export function findPending(state: State, id: number): PendingEffect | undefined {
  return trieGet(state.otherEffects, id) ?? trieGet(state.agentEffects, id);
}

/** Oldest first. */
export function pendingTrials(state: State): PendingEffect[] {
  return trieValues(state.otherEffects).filter(({ request }) => request.kind === 'checks');
}

export function addPending(state: State, request: EffectRequest, stamp: Stamp): void {
  const pending = { id: stamp.seq, hash: stamp.hash, request, epoch: 0 };
  trieSet(request.kind === 'agent' ? state.agentEffects : state.otherEffects, stamp.seq, pending);
}

export function removePending(state: State, id: number): void {
  trieDelete(state.agentEffects, id);
  trieDelete(state.otherEffects, id);
}

/** An effect that the run can do without, such as those of `--coordinated`. Its failure never stops the run. */
export function isOptional(request: EffectRequest): boolean {
  return request.kind === 'inspection' || (request.kind === 'agent' && request.role === 'lens');
}
