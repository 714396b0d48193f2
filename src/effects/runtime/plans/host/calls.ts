import { digestOf } from '../../../../core/base/digest.js';
import type { Json } from '../../../../core/base/primitives.js';
import type { NewCall } from '../../../../core/schema/commands/plans.js';
import type { Call, Hook } from '../../../../core/schema/events/plans.js';
import { exactMatcher, matcherAfterRetry } from '../../../../core/workflows/plans/replay.js';
import type { Delivery, Opening } from './protocol.js';
import type { Realm } from './realm.js';

/** Numbers a plan's calls, and hands each its result. */
export interface Calls {
  /** Returns the ordinal. `site` is an error made where the plan called. */
  make(hook: Hook, args: Json | undefined, site: Error | undefined): number;
  resultOf(ordinal: number, site: Error | undefined): Promise<unknown>;
  settle(delivery: Delivery): void;
  /** A result that arrived before its call was repeated. This happens only after a retry. */
  takeOverdue(): Delivery | undefined;
  takeNew(): NewCall[];
  /** Reports a mismatch if the plan has not made all the calls up to this one. */
  expect(upTo: number): void;
  isWaiting(): boolean;
  /** The call whose failure this error is. */
  sourceOf(error: unknown): number | undefined;
}

interface Waiter {
  resolve(value: unknown): void;
  reject(error: unknown): void;
  readonly site: Error | undefined;
}

export function openCalls(
  realm: Realm,
  { recorded, wasRetried }: Opening,
  onMismatch: (ordinal: number, made?: Call) => void,
): Calls {
  const matcher = (wasRetried ? matcherAfterRetry : exactMatcher)(recorded);
  const waiters = new Map<number, Waiter>();
  const early = new Map<number, Delivery>();
  const overdue: Delivery[] = [];
  const failures = new Map<unknown, number>();
  const fresh: NewCall[] = [];

  function expect(upTo: number): void {
    const missing = matcher.missing(upTo);
    if (missing !== undefined) onMismatch(missing);
  }

  return {
    expect,
    make(hook, args, site) {
      const fingerprint = args === undefined ? hook : digestOf([hook, args]);
      const ordinal = matcher.match(fingerprint);
      if (typeof ordinal === 'number' && ordinal <= recorded.length) return ordinal;
      const call = { hook, args, fingerprint, place: realm.placeOf(site) };
      if (typeof ordinal === 'number') {
        fresh.push(hook === 'random' ? { ...call, draw: Math.random() } : call);
        return ordinal;
      }
      onMismatch(ordinal.expected, call);
      return ordinal.expected;
    },
    resultOf(ordinal, site) {
      const delivery = early.get(ordinal);
      if (delivery) overdue.push(delivery);
      return new realm.Promise((resolve, reject) => waiters.set(ordinal, { resolve, reject, site }));
    },
    settle(delivery) {
      const { ordinal } = delivery;
      const waiter = waiters.get(ordinal);
      waiters.delete(ordinal);
      if (!waiter) {
        expect(ordinal);
        early.set(ordinal, delivery);
      } else if ('error' in delivery) {
        const error = Object.assign(waiter.site ?? new realm.Error(), { message: delivery.error });
        failures.set(error, ordinal);
        // The stack may have been read before the message was known, but only on a live run.
        error.stack = [`Error: ${delivery.error}`, realm.placeOf(error)].filter(Boolean).join('\n    at ');
        waiter.reject(error);
      } else {
        waiter.resolve(realm.copyIn(delivery.value));
      }
    },
    takeOverdue: () => overdue.shift(),
    takeNew: () => fresh.splice(0),
    isWaiting: () => waiters.size > 0,
    sourceOf: (error) => failures.get(error),
  };
}
