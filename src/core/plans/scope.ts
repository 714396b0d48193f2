import * as z from 'zod';
import { Assertion } from '../gates/contract.js';
import { BlobId } from '../primitives.js';

/** What a plan run freezes besides its files. */
export const PlanScope = z.strictObject({
  /** The plan and its imports as one script. */
  bundle: BlobId,
  assertions: z.array(Assertion),
});
export type PlanScope = z.infer<typeof PlanScope>;
