import type * as z from 'zod';

/** A tool's JSON, or `undefined` if it is cut short or has another shape. */
export function readJson<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
