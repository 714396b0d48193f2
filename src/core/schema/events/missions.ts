import * as z from 'zod';
import { Rev } from '../../base/primitives.js';
import { TaskDefinition } from '../values/task-definition.js';

/** Its name, which the plan gave. Every other event is about its first milestone that has not passed. */
const mission = z.string();
const milestone = z.string();

export const Validator = z.enum(['scrutiny', 'user-testing']);
export type Validator = z.infer<typeof Validator>;

export const PlannedMilestone = z.strictObject({
  id: z.string(),
  units: z.array(TaskDefinition),
  validators: z.array(Validator),
});
export type PlannedMilestone = z.infer<typeof PlannedMilestone>;

export const Opinion = z.union([
  z.strictObject({
    validator: Validator,
    verdict: z.enum(['pass', 'fail']),
    score: z.number(),
    findings: z.array(z.string()),
  }),
  /** Recorded, and never a pass. */
  z.strictObject({ validator: Validator, verdict: z.literal('invalid'), problem: z.string() }),
]);
export type Opinion = z.infer<typeof Opinion>;

export const ValidationVerdict = z.enum(['passed', 'rejected', 'inconclusive']);
export type ValidationVerdict = z.infer<typeof ValidationVerdict>;

export const missionEvents = {
  'mission.opened': z.strictObject({ mission, title: z.string().optional(), milestones: z.array(PlannedMilestone) }),
  /** Its units were declared as tasks. */
  'milestone.started': z.strictObject({ mission, milestone }),
  'validation.started': z.strictObject({ mission, milestone, rev: Rev }),
  'validator.answered': z.strictObject({ mission, milestone, opinion: Opinion }),
  'validation.finished': z.strictObject({ mission, milestone, verdict: ValidationVerdict }),
  /** `unit` was declared, to fix what the last validation found. */
  'milestone.reworked': z.strictObject({ mission, milestone, unit: z.string() }),
  /** `unjudged` says why no validator was asked. */
  'milestone.passed': z.strictObject({ mission, milestone, unjudged: z.string().optional() }),
  /** It had passed, and a unit of it has been reworked since. It is the mission's current milestone again. */
  'milestone.reopened': z.strictObject({ mission, milestone }),
  'mission.finished': z.strictObject({ mission, failure: z.string().optional() }),
};
