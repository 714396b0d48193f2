import * as z from 'zod';
import type { Schemas } from '../../base/schema-table.js';
import { Inspection } from '../events/coordinated.js';
import { PublishOutcome } from '../events/publishing.js';
import { Claim } from '../values/claim.js';

export const workflowCommands = {
  finishInspection: Claim.extend({
    inspections: z.array(z.strictObject({ task: z.string(), inspection: Inspection })),
  }),
  finishPublishing: Claim.extend({ outcome: PublishOutcome }),
} satisfies Schemas;
