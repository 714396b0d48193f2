import type * as z from 'zod';
import type { Refusal } from '../base/refusal.js';
import type { Schemas } from '../base/schema-table.js';
import type { EventData, EventType } from '../schema/events/table.js';
import type { State } from '../state/model/state.js';

/** One command being decided. If it is refused, all that was emitted is dropped. */
export interface Decision {
  /** With the events emitted so far folded in. Read it again after each `emit`. */
  readonly state: State;
  /** Milliseconds since 1970. */
  readonly at: number;
  readonly actor: string;
  /** The event's `seq` is `state.last.seq` afterwards. */
  emit<T extends EventType>(type: T, data: EventData<T>): void;
}

export type Deciders<S extends Schemas> = {
  // biome-ignore lint/suspicious/noConfusingVoidType: a decider that never refuses returns nothing
  readonly [T in keyof S]: (decision: Decision, data: z.infer<S[T]>) => Refusal | void;
};
