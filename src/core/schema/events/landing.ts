import * as z from 'zod';
import { Count, ObjectId, Rev } from '../../base/primitives.js';

const task = z.string();

export const MergeOutcome = z.union([z.strictObject({ rev: Rev }), z.strictObject({ conflicts: z.array(z.string()) })]);
export type MergeOutcome = z.infer<typeof MergeOutcome>;

export const landingEvents = {
  'task.queued': z.strictObject({ task }),
  /** The work is put on `onto`, the head or an entry ahead of it, where that takes no merge. */
  'task.stacked': z.strictObject({ task, onto: Rev, subject: Rev }),
  'merge.requested': z.strictObject({ task, base: Rev, onto: Rev, work: Rev }),
  'merge.finished': z.strictObject({ task, effect: Count, outcome: MergeOutcome }),
  'landing.requested': z.strictObject({ task, parent: Rev, tree: ObjectId, at: Count }),
  /** The only event that makes a task DONE with evidence. It has no `effect` when the head was the checked tree. */
  'task.landed': z.strictObject({ task, effect: Count.optional(), rev: Rev, trial: Count }),
};
