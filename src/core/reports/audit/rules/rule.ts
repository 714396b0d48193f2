import type { EntryOf } from '../../../engine/steps.js';
import type { EventType } from '../../../schema/events/table.js';
import type { State } from '../../../state/model/state.js';

/**
 * What must hold when an event is appended. A rule returns its violations. It may read the state, but never calls the
 * code that decides: the policy is restated on purpose, so that a bug in it cannot pass its own audit.
 */
export type Rules = { readonly [T in EventType]?: (before: State, entry: EntryOf<T>) => Iterable<string> };

/** A violation that a correct engine would not have produced. */
export interface Fault {
  /** The line of the journal, which is also the event's `seq`. */
  readonly line: number;
  readonly rule: string;
  readonly message: string;
}
