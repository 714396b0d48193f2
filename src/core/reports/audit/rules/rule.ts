import type { EntryOf } from '../../../engine/steps.js';
import type { EventType } from '../../../schema/events/table.js';
import type { State } from '../../../state/model/state.js';

/**
 * What must hold when an event is appended, as a list of complaints about it.
 *
 * A rule may read the state, which holds no policy, but never calls the code that decides. It says the same thing a
 * second time on purpose: a fault in the engine's policy must not pass its own audit.
 */
export type Rules = { readonly [T in EventType]?: (before: State, entry: EntryOf<T>) => Iterable<string> };

/** Something that an honest engine would not have left behind. */
export interface Fault {
  /** Of the journal, which is also the event's `seq`. */
  readonly line: number;
  readonly rule: string;
  readonly message: string;
}
