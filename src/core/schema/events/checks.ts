import * as z from 'zod';
import { Count, ObjectId, Rev } from '../../base/primitives.js';
import { CheckDefinition } from '../values/check-definition.js';
import { CheckRecord } from '../values/check-result.js';
import { Sharing } from '../values/sharing.js';

const PlannedCheck = z.strictObject({
  definition: CheckDefinition,
  digest: z.string(),
  /** The `checks.finished` event that already holds its result for this tree. */
  reused: Count.optional(),
});
export type PlannedCheck = z.infer<typeof PlannedCheck>;

/** A trial is a list of checks run in order on one tree. Its id is the `seq` of this event. */
export const TrialRequest = z.strictObject({
  /** `unmerged` asks whether work that fails after a merge passed before it. */
  purpose: z.enum(['landing', 'unmerged', 'candidate', 'baseline', 'examination', 'run']),
  task: z.string().optional(),
  attempt: Count.optional(),
  candidate: Count.optional(),
  /** For the purpose `run`: what the gate that asked calls it. */
  name: z.string().optional(),
  /** It runs alone, in a new folder that is freshly set up, and no earlier pass stands for any of its checks. */
  clean: z.literal(true).optional(),
  /** Failures that the base has too are no doubts in it. */
  excusesKnown: z.literal(true).optional(),
  base: ObjectId,
  subject: Rev,
  checks: z.array(PlannedCheck),
});
export type TrialRequest = z.infer<typeof TrialRequest>;

/** `check` is the place in the trial's list, and `name` a key of the config's `checks`. */
export const CheckRun = CheckRecord.extend({ check: Count, kind: z.string(), name: z.string().optional() });
export type CheckRun = z.infer<typeof CheckRun>;

export const checkEvents = {
  'checks.requested': TrialRequest,
  'checks.finished': z.strictObject({
    effect: Count,
    task: z.string().optional(),
    tree: ObjectId,
    runs: z.array(CheckRun),
    /** Present when the trial taught the run something about checking side by side. */
    sharing: Sharing.optional(),
    worker: z.string().optional(),
  }),
};
