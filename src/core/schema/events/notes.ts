import * as z from 'zod';

export const noteEvents = {
  /** Words for later prompts, of one task or of the whole run. With `sitting` they are that council's objections. */
  'note.added': z.strictObject({ task: z.string().optional(), text: z.string(), sitting: z.string().optional() }),
};
