import * as z from 'zod';
import { Count, ObjectId, Rev } from '../../base/primitives.js';

const task = z.string();

const Files = z.array(z.string());

export const MergeOutcome = z.union([
  /** `combined` are the documents in which both sides added entries at one place, and both were kept. */
  z.strictObject({ rev: Rev, combined: Files.optional() }),
  /** `marked` is the merge, with git's markers at each conflict. */
  z.strictObject({ conflicts: Files, marked: Rev.optional() }),
]);
export type MergeOutcome = z.infer<typeof MergeOutcome>;

export const landingEvents = {
  /** Work that has lost a race goes in `first`. */
  'task.queued': z.strictObject({ task, first: z.literal(true).optional() }),
  /** The work is placed on `onto` (the head, or a queue entry ahead of it) without needing a merge. */
  'task.stacked': z.strictObject({ task, onto: Rev, subject: Rev }),
  'merge.requested': z.strictObject({ task, base: Rev, onto: Rev, work: Rev }),
  'merge.finished': z.strictObject({ task, effect: Count, outcome: MergeOutcome }),
  'landing.requested': z.strictObject({ task, parent: Rev, merged: Rev.optional(), tree: ObjectId, at: Count }),
  /** The only event that makes a task DONE with evidence. It has no `effect` when the head was the checked tree. */
  'task.landed': z.strictObject({ task, effect: Count.optional(), rev: Rev, trial: Count }),
};
