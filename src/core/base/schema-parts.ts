import * as z from 'zod';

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
