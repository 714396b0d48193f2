import * as z from 'zod';
import { type Entry, EVENTS } from '../journal/events.js';
import { BlobId, Rev } from '../primitives.js';

/** The parts of a valid value that its schema declares as `wanted`. Text that only looks like one is left alone. */
function* partsOf(schema: unknown, value: unknown, wanted: z.ZodType): Generator<unknown> {
  if (value === undefined || value === null || !(schema instanceof z.ZodType)) return;
  if (schema.def === wanted.def) {
    yield value;
  } else if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) {
    yield* partsOf(schema.unwrap(), value, wanted);
  } else if (schema instanceof z.ZodUnion) {
    const option = schema.options.find((one) => z.safeParse(one, value).success);
    yield* partsOf(option, value, wanted);
  } else if (schema instanceof z.ZodObject) {
    for (const [key, field] of Object.entries(value)) yield* partsOf(schema.shape[key], field, wanted);
  } else if (schema instanceof z.ZodArray || schema instanceof z.ZodRecord) {
    const inner = schema instanceof z.ZodArray ? schema.element : schema.valueType;
    for (const item of Object.values(value)) yield* partsOf(inner, item, wanted);
  }
}

export function partsIn<T>(schema: z.ZodType, value: unknown, wanted: z.ZodType<T>): T[] {
  return [...partsOf(schema, value, wanted)] as T[];
}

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
