import type { Entry } from '../schema/events/table.js';
import type { State } from '../state/model/state.js';
import { evolve } from './evolve.js';

/** One line of a journal between the two states that it joins. For the first line they are the same. */
export interface Step<E extends Entry = Entry> {
  readonly entry: E;
  readonly before: State;
  readonly after: State;
}

export type EntryOf<T extends Entry['type']> = Extract<Entry, { type: T }>;

/** The fold in slow motion, for readers that care how a run came to its state. */
export function* stepsOf(entries: Iterable<Entry>, from?: State): Generator<Step> {
  let before = from;
  for (const entry of entries) {
    const after = evolve(before, entry);
    yield { entry, before: before ?? after, after };
    before = after;
  }
}
