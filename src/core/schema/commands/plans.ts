import * as z from 'zod';
import { Count } from '../../base/primitives.js';
import { Call, Ordinal, PlanFailure } from '../events/plans.js';
import { Halt } from '../events/runs.js';

/** `draw` is the number for an `h.random()`, since the core has no source of them. */
export const NewCall = Call.extend({ draw: z.number().optional() });
export type NewCall = z.infer<typeof NewCall>;

export const PlanEnding = z.strictObject({ failure: PlanFailure.optional() });
export type PlanEnding = z.infer<typeof PlanEnding>;

export const planCommands = {
  /** What the plan did with the results it was given. `retries` and `first` prove that it was up to date. */
  stepPlan: z.strictObject({ retries: Count, first: Ordinal, calls: z.array(NewCall), ending: PlanEnding.optional() }),
  /** A sleep is due. */
  wakePlan: z.strictObject({}),
  haltPlan: z.strictObject({ why: Halt }),
};
