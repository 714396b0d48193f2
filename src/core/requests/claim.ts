import * as z from 'zod';
import { Count } from '../primitives.js';
import { type Refusal, refuse } from '../refusal.js';
import type { State } from '../state.js';
import { findPending, type Pending, type Request } from './state.js';

export const Claim = z.strictObject({ effect: Count, epoch: z.int().min(1) });
export type Claim = z.infer<typeof Claim>;

export type PendingOf<K extends Request['kind']> = Pending & { readonly request: Extract<Request, { kind: K }> };

export function stale(effect: number): Refusal {
  return refuse('stale', `effect ${effect} was settled, withdrawn or claimed by another`, 'nothing needs doing');
}

/** The effect that an outcome is about. Execution is at least once, and this is why an outcome is recorded once. */
export function claimed<K extends Request['kind']>(state: State, claim: Claim, kind?: K): PendingOf<K> | Refusal {
  const pending = findPending(state, claim.effect);
  const isCurrent = pending?.owner !== undefined && pending.epoch === claim.epoch;
  return isCurrent && (!kind || pending.request.kind === kind) ? (pending as PendingOf<K>) : stale(claim.effect);
}
