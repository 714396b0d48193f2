import * as z from 'zod';

/** Compiling a schema costs about as much as interpreting it over this much input. */
const WORTH_COMPILING_BYTES = 32 * 1024;

// A cache. It affects only speed.
const uses = new WeakMap<z.ZodType, { bytes: number; compiled?: z.ZodType }>();

/**
 * What is wrong with a value that was parsed from so many bytes. A short journal is read soonest by zod's interpreter,
 * and a long one by its compiler.
 */
export function schemaIssue(schema: z.ZodType, value: unknown, bytes: number): z.core.$ZodIssue | undefined {
  let use = uses.get(schema);
  if (!use) {
    use = { bytes: 0 };
    uses.set(schema, use);
  }
  use.bytes += bytes;
  if (use.bytes > WORTH_COMPILING_BYTES) use.compiled ??= z.compile(schema);
  if (use.compiled && z.validate(use.compiled, value)) return undefined;
  return schema.safeParse(value, { jitless: true }).error?.issues[0];
}
