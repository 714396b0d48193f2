import * as z from 'zod';

/** A field that a program may leave out, or change in its next version, without the whole event being lost. */
export function loose<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return schema.optional().catch(undefined);
}

// Far above any real count, and low enough that sums of counts stay exact.
const MAX_COUNT = 1e12;

export const Tokens = z.int().min(0).max(MAX_COUNT);
export const Dollars = z.number().min(0).max(MAX_COUNT);
export const Text = loose(z.string());

/** It is later passed as an argument, so it must not look like an option. */
export const SessionId = loose(z.string().regex(/^\w[\w.:-]{0,199}$/));
