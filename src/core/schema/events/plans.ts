import * as z from 'zod';
import { BlobId, Count, Json } from '../../base/primitives.js';

/** The hooks that reach the engine. `h.parallel`, `h.pipeline` and `h.swarm` are made of them. */
export const Hook = z.enum(['phase', 'log', 'now', 'random', 'sleep', 'agent', 'council', 'mission']);
export type Hook = z.infer<typeof Hook>;

/** These have no arguments, so the hook's name is their fingerprint. */
const Reading = Hook.extract(['now', 'random']);

/** Calls are numbered from 1, in the order in which the plan made them. */
export const Ordinal = z.int().min(1);

export const Call = z.strictObject({
  hook: Hook,
  args: Json.optional(),
  /** Of the hook and its arguments. */
  fingerprint: z.string(),
  /** The file and line that made the call. */
  place: z.string().optional(),
});
export type Call = z.infer<typeof Call>;

export const Result = z.union([
  z.strictObject({ value: Json.optional() }),
  z.strictObject({ answer: BlobId }),
  z.strictObject({ error: z.string() }),
]);
export type Result = z.infer<typeof Result>;

/** `cause` is the call whose failure the plan threw on. */
export const PlanFailure = z.strictObject({ message: z.string(), cause: Ordinal.optional() });
export type PlanFailure = z.infer<typeof PlanFailure>;

/** The events of a plan's calls. Results reach the plan in the order of these lines. */
export const planEvents = {
  /** `until` is the end of a sleep. */
  'plan.called': Call.extend({ ordinal: Ordinal, until: Count.optional() }),
  /** Calls that need no waiting, each with its result, from `ordinal` on. */
  'plan.read': z.strictObject({ ordinal: Ordinal, hook: Reading, values: z.array(z.number()) }),
  'plan.settled': z.strictObject({ ordinal: Ordinal, result: Result, cacheKey: z.string().optional() }),
  /** The failures of these calls are undone, and the plan runs again as if the calls were still running. */
  'plan.retried': z.strictObject({ ordinals: z.array(Ordinal) }),
  'plan.finished': z.strictObject({ failure: PlanFailure.optional() }),
};
