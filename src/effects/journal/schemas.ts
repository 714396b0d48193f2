import * as z from 'zod';

/** Says what is wrong with a value that was parsed from so many bytes. */
export type SchemaCheck = (schema: z.ZodType, value: unknown, bytes: number) => z.core.$ZodIssue | undefined;

/** Compiling a schema costs about as much as interpreting it over this much input. */
const WORTH_COMPILING_BYTES = 8 * 1024;

/** A short journal is read soonest by zod's interpreter, and a long one by its compiler. */
export function openSchemaCheck(): SchemaCheck {
  const seen = new Map<z.ZodType, number>();
  const compiled = new Map<z.ZodType, z.ZodType>();
  return (schema, value, bytes) => {
    if (!compiled.has(schema)) {
      const total = (seen.get(schema) ?? 0) + bytes;
      seen.set(schema, total);
      if (total > WORTH_COMPILING_BYTES) compiled.set(schema, z.compile(schema));
    }
    const fast = compiled.get(schema);
    return fast && z.validate(fast, value) ? undefined : schema.safeParse(value, { jitless: true }).error?.issues[0];
  };
}
