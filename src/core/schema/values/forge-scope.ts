import * as z from 'zod';

/** What a forge run freezes besides its prompt, which is the scope's goal. */
export const ForgeScope = z.strictObject({
  /** The folder to write, from the project's root. */
  out: z.string(),
});
