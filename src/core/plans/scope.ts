import * as z from 'zod';
import { BlobId } from '../primitives.js';

/** What a plan run freezes besides its files. */
export const PlanScope = z.strictObject({
  /** The plan and its imports as one script. */
  bundle: BlobId,
});
export type PlanScope = z.infer<typeof PlanScope>;
