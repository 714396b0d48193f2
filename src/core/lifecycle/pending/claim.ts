import { type Refusal, refuse } from '../../base/refusal.js';
import type { Claim } from '../../schema/values/claim.js';
import { type EffectRequest, findPending, type PendingEffect } from '../../state/model/effect.js';
import type { State } from '../../state/model/state.js';

export type PendingEffectOf<K extends EffectRequest['kind']> = PendingEffect & {
  readonly request: Extract<EffectRequest, { kind: K }>;
};

export function stale(effect: number): Refusal {
  return refuse('stale', `effect ${effect} was settled, withdrawn or claimed by another`, 'nothing needs doing');
}

/** The pending effect that an outcome is for. An old claim is refused, so an effect that ran twice is recorded once. */
export function claimed<K extends EffectRequest['kind']>(
  state: State,
  claim: Claim,
  kind?: K,
): PendingEffectOf<K> | Refusal {
  const pending = findPending(state, claim.effect);
  const isCurrent = pending?.owner !== undefined && pending.epoch === claim.epoch;
  return isCurrent && (!kind || pending.request.kind === kind) ? (pending as PendingEffectOf<K>) : stale(claim.effect);
}
