import type * as z from 'zod';
import { BlobId, Rev } from '../../base/primitives.js';
import { partsIn } from '../../base/schema-parts.js';
import { type Entry, EVENTS } from '../../schema/events/table.js';

function namedIn<T>({ type, data }: Entry, wanted: z.ZodType<T>): Iterable<T> {
  return partsIn(EVENTS[type], data, wanted);
}

/** Each blob that the journal names, with the first line that does. */
export function blobsNamedIn(entries: readonly Entry[]): Map<BlobId, number> {
  const lines = new Map<BlobId, number>();
  for (const entry of entries) {
    for (const id of namedIn(entry, BlobId)) lines.set(id, lines.get(id) ?? entry.seq);
  }
  return lines;
}

/** The base, what landed, and all the work that did not. */
export function commitsNamedIn(entries: readonly Entry[]): string[] {
  return [...new Set(entries.flatMap((entry) => [...namedIn(entry, Rev)].map(({ commit }) => commit)))];
}
