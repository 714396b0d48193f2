import * as z from 'zod';
import { memoize } from './memoize.js';

type Collector = (value: unknown, found: unknown[]) => void;

/** `undefined` if no value of the schema holds a wanted part, so that most of each event is never visited. */
function collectorFor(schema: unknown, wanted: z.ZodType): Collector | undefined {
  if (!(schema instanceof z.ZodType)) return undefined;
  if (schema.def === wanted.def) return (value, found) => found.push(value);
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) return collectorFor(schema.unwrap(), wanted);
  if (schema instanceof z.ZodUnion) {
    const options = schema.options.map((option) => ({ option, collect: collectorFor(option, wanted) }));
    if (!options.some(({ collect }) => collect)) return undefined;
    return (value, found) => options.find(({ option }) => z.safeParse(option, value).success)?.collect?.(value, found);
  }
  if (schema instanceof z.ZodObject) {
    const fields = new Map(Object.entries(schema.shape).map(([key, field]) => [key, collectorFor(field, wanted)]));
    return [...fields.values()].some(Boolean) ? inEntries((key) => fields.get(key)) : undefined;
  }
  if (!(schema instanceof z.ZodArray || schema instanceof z.ZodRecord)) return undefined;
  const item = collectorFor(schema instanceof z.ZodArray ? schema.element : schema.valueType, wanted);
  return item && inEntries(() => item);
}

function inEntries(collectorAt: (key: string) => Collector | undefined): Collector {
  return (value, found) => {
    for (const [key, part] of Object.entries(value as object)) {
      if (part !== undefined && part !== null) collectorAt(key)?.(part, found);
    }
  };
}

const collectors = memoize((wanted: z.ZodType) => memoize((schema: z.ZodType) => collectorFor(schema, wanted)));

/** The parts of a valid value that its schema declares as `wanted`. Text that only looks like one is left alone. */
export function partsIn<T>(schema: z.ZodType, value: unknown, wanted: z.ZodType<T>): T[] {
  const found: T[] = [];
  if (value !== undefined && value !== null) collectors(wanted)(schema)?.(value, found);
  return found;
}
