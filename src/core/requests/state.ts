import type { Alone } from '../checks/sharing.js';
import { trieDelete, trieGet, trieSet, trieValues } from '../collections/trie.js';
import type { GateRequest } from '../gates/state.js';
import type { Stamp } from '../journal/schema.js';
import type { Rev, Usage } from '../primitives.js';
import type { State } from '../state.js';
import type { AgentRequest, Share } from './events.js';

export type Request =
  | ({ readonly kind: 'agent' } & AgentRequest)
  | { readonly kind: 'checks'; readonly task?: string; readonly clean?: true }
  | { readonly kind: 'merge'; readonly task: string; readonly base: Rev; readonly onto: Rev; readonly work: Rev }
  | {
      readonly kind: 'landing';
      readonly task: string;
      readonly parent: Rev;
      readonly tree: string;
      readonly at: number;
    }
  | { readonly kind: 'promotion'; readonly task: string; readonly from: Rev; readonly winner: Rev }
  | GateRequest;

/** An effect that was requested and is not yet settled. */
export interface Pending {
  /** The `seq` and the hash of the line that requested it. */
  readonly id: number;
  readonly hash: string;
  readonly request: Request;
  /** How often it was claimed. Only the latest claim may report an outcome. */
  epoch: number;
  owner?: string;
  deferred?: { until: number; reason: string; times: number };
  /** Of a trial: another was under way during its latest claim. */
  overlapped?: boolean;
  /** Of a trial whose result was set aside, under the claim `epoch`. */
  alone?: Alone & { epoch: number };
  /** Of an agent call: the limits of its latest claim. */
  share?: Share;
  /** What it last reported, under the claim `epoch`, of the call that the claim `origin` began. It is booked. */
  streamed?: { usage: Usage; epoch: number; origin: number };
  /** The files that it goes on from, and what it used on its last stretch. */
  kept?: Rev;
  lastUsage?: Usage;
}

export function findPending(state: State, id: number): Pending | undefined {
  return trieGet(state.otherEffects, id) ?? trieGet(state.agentCalls, id);
}

/** Oldest first. */
export function pendingTrials(state: State): Pending[] {
  return trieValues(state.otherEffects).filter(({ request }) => request.kind === 'checks');
}

export function addPending(state: State, request: Request, stamp: Stamp): void {
  const pending = { id: stamp.seq, hash: stamp.hash, request, epoch: 0 };
  trieSet(request.kind === 'agent' ? state.agentCalls : state.otherEffects, stamp.seq, pending);
}

export function removePending(state: State, id: number): void {
  trieDelete(state.agentCalls, id);
  trieDelete(state.otherEffects, id);
}

/** An effect that the run can do without, as it can all of `--coordinated`. Its failure never stops the run. */
export function isOptional(request: Request): boolean {
  return request.kind === 'inspection' || (request.kind === 'agent' && request.role === 'lens');
}
