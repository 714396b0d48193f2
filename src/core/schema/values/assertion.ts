import * as z from 'zod';

/** One thing that must be true of the result. `line` is where the contract states it. */
export const Assertion = z.strictObject({ id: z.string(), title: z.string(), line: z.int().min(1) });
export type Assertion = z.infer<typeof Assertion>;
