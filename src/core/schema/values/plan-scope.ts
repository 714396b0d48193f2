import * as z from 'zod';
import { BlobId, FrozenFile } from '../../base/primitives.js';
import { Assertion } from './assertion.js';

/** What a plan's files are called unless a flag names them. */
export const PLAN_FILE = 'alembic.plan.ts';
export const GOAL_FILE = 'GOAL.md';
export const CONTRACT_FILE = 'validation-contract.md';

/** What a plan run freezes besides its files. */
export const PlanScope = z.strictObject({
  /** The plan and its imports as one script. */
  bundle: BlobId,
  /** The project's own files that the plan imports. */
  imports: z.array(FrozenFile).optional(),
  assertions: z.array(Assertion),
  /** The tests that no agent sees, for whichever units of these ids the plan declares. */
  heldOut: z.array(z.strictObject({ unit: z.string(), files: z.array(FrozenFile) })).optional(),
});
export type PlanScope = z.infer<typeof PlanScope>;
