import * as z from 'zod';
import type { Schemas } from '../journal/schema.js';
import { Claim } from '../requests/claim.js';
import { Inspection } from './coordinated/events.js';
import { PublishOutcome } from './publishing/events.js';

export const gateCommands = {
  finishInspection: Claim.extend({
    inspections: z.array(z.strictObject({ task: z.string(), inspection: Inspection })),
  }),
  finishPublishing: Claim.extend({ outcome: PublishOutcome }),
} satisfies Schemas;
