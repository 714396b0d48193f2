import * as z from 'zod';
import { FrozenFile } from '../../base/primitives.js';

/** An id becomes a folder name and part of a git ref, so it is limited to what is safe as both. */
export const TaskId = z
  .string()
  .max(100)
  .regex(/^(?!.*\.\.)(?!.*\.(?:lock)?$)[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u);

export const Tier = z.enum(['T0', 'T1', 'T2', 'T3', 'T4']);
export type Tier = z.infer<typeof Tier>;

/** People type `t4`, or just `4`. */
export function tierAsTyped(typed: string): string {
  return typed
    .trim()
    .toUpperCase()
    .replace(/^(?=\d)/, 'T');
}

export const Complexity = z.enum(['LOW', 'MED', 'HIGH']);
export type Complexity = z.infer<typeof Complexity>;

/** A task of a DAG, or a unit of a plan. An approval is bound to the digest of this. */
export const TaskDefinition = z.strictObject({
  id: TaskId,
  title: z.string(),
  /** `null` for a unit that only runs its proofs. */
  prompt: z.string().nullable(),
  dependsOn: z.array(z.string()),
  complexity: Complexity.optional(),
  spec: FrozenFile.optional(),
  proof: z.array(z.string()).optional(),
  /** Globs of the tests that it must turn green. */
  tests: z.array(z.string()).optional(),
  /** Globs of the existing tests that it may rewrite. */
  changesTests: z.array(z.string()).optional(),
  failToPass: z.boolean().optional(),
  /** Tests that no agent sees, each with the path that it takes in the project. */
  heldOut: z.array(FrozenFile).optional(),
  tier: Tier.optional(),
  markers: z.array(z.string()).optional(),
  agent: z.string().optional(),
  /** Assertions of the contract. */
  fulfills: z.array(z.string()).optional(),
  /** The task that was split into this one. */
  parent: z.string().optional(),
});
export type TaskDefinition = z.infer<typeof TaskDefinition>;

export const PARKING_MARKERS = ['legal', 'security'];
