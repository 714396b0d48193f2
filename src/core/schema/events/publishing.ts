import * as z from 'zod';
import { Argv, BlobId, Count, ObjectId } from '../../base/primitives.js';

/** The course is made for the run's folder first, and the others are given that same file. */
export const Destination = z.discriminatedUnion('target', [
  z.strictObject({ target: z.literal('folder') }),
  z.strictObject({ target: z.literal('branch'), branch: z.string() }),
  z.strictObject({ target: z.literal('command'), command: Argv, lookup: Argv.optional() }),
  /** It is given the run's summary, and not the course. */
  z.strictObject({ target: z.literal('pull-request') }),
]);
export type Destination = z.infer<typeof Destination>;

export const PublishOutcome = z.discriminatedUnion('is', [
  z.strictObject({ is: z.literal('published'), course: BlobId, location: z.string() }),
  /** It was not published. */
  z.strictObject({ is: z.literal('failed'), reason: z.string(), hint: z.string() }),
  /** It may have been. */
  z.strictObject({ is: z.literal('unknown'), reason: z.string() }),
]);
export type PublishOutcome = z.infer<typeof PublishOutcome>;

export const publishEvents = {
  /** `tree` is the final tree, which the course is about. */
  'publish.requested': z.strictObject({ destination: Destination, tree: ObjectId }),
  'publish.finished': z.strictObject({ effect: Count, outcome: PublishOutcome }),
};
