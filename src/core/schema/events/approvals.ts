import * as z from 'zod';
import { ObjectId } from '../../base/primitives.js';
import { Finding } from '../values/check-result.js';

/** A task, or a stage of the run such as `publish`. Exactly one is set. */
const subject = { task: z.string().optional(), gate: z.string().optional() };

export const ApprovalKind = z.enum(['tier', 'council', 'escalation', 'blocked', 'finding', 'budget', 'gate']);
export type ApprovalKind = z.infer<typeof ApprovalKind>;

export const Approval = z.strictObject({
  ...subject,
  kind: ApprovalKind,
  reason: z.string(),
  /** The digest of what would be approved. */
  digest: z.string(),
  /** For the kind `finding`: what an approval waives, and for which submitted tree. */
  waives: z.strictObject({ tree: ObjectId, findings: z.array(Finding) }).optional(),
});
export type Approval = z.infer<typeof Approval>;

const Ruling = z.strictObject({
  ...subject,
  kind: ApprovalKind,
  digest: z.string(),
  by: z.string(),
  reason: z.string().optional(),
});
export type Ruling = z.infer<typeof Ruling>;

/**
 * What an approval gives a task: permission to start, a new count of attempts, a waiver of the findings that were asked
 * about, or the approver's reason for its next prompt. `known-failures` excuses the base's failures for the whole run.
 */
const Grant = z.enum(['clearance', 'attempts', 'waiver', 'known-failures', 'guidance']);
export type Grant = z.infer<typeof Grant>;

export const approvalEvents = {
  'approval.requested': Approval,
  'approval.proposed': Ruling,
  'approval.granted': Ruling.extend({ grants: z.array(Grant) }),
  'approval.rejected': Ruling,
  /** The thing to be approved has changed. */
  'approval.withdrawn': z.strictObject({ ...subject, reason: z.string(), keepsWork: z.literal(true).optional() }),
};
