// What each hook accepts. The shapes of missions and boards are defined by those workflows.
import * as z from 'zod';
import { LIMITS } from '../../base/limits.js';
import { Json } from '../../base/primitives.js';
import type { Refusal } from '../../base/refusal.js';
import { typedObject } from '../../base/typed-keys.js';
import { BoardSpec } from '../../schema/values/board.js';
import { badPlan, SEE_HOOKS } from './faults.js';

const words = (what: string): z.ZodString => z.string(`expected ${what}`).regex(/\S/, `expected ${what}, not ""`);

const AnswerSchema = z.record(z.string(), Json, 'expected a JSON Schema').superRefine((schema, context) => {
  try {
    z.fromJSONSchema(schema);
  } catch (error) {
    context.addIssue(`the JSON Schema cannot be used: ${(error as Error).message}`);
  }
});

export const AgentArguments = typedObject(
  {
    prompt: words('a prompt'),
    profile: words('the name of an agent').optional(),
    model: words('the name of a model').optional(),
    schema: AnswerSchema.optional(),
  },
  'a prompt, or { prompt, profile, schema }',
  { agent: 'profile', outputschema: 'schema', jsonschema: 'schema' },
);

export const CouncilArguments = typedObject(
  { question: words('a question'), board: BoardSpec.optional() },
  '{ question, board }',
  { members: 'board' },
);

export const PhaseName = words('the name of the phase');

export const SleepMs = z
  .number('expected a number of milliseconds')
  .max(LIMITS.timeoutSeconds * 1000, `a sleep lasts at most ${LIMITS.timeoutSeconds} seconds`);

/** The value is wrapped because a user's object could pass for a refusal. */
export function readArguments<T>(schema: z.ZodType<T>, args: unknown): { value: T } | Refusal {
  const { data, error } = schema.safeParse(args);
  if (!error) return { value: data };
  const [issue] = error.issues;
  const message = [z.core.toDotPath(issue?.path ?? []), issue?.message].filter(Boolean).join(': ');
  return badPlan(message, SEE_HOOKS);
}
