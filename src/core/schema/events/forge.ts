import * as z from 'zod';
import { ANSWERS, type Step } from '../values/forge-answers.js';

/** Without a `reply`, the assumption stands. */
export const Reply = z.strictObject({ question: z.string(), assumption: z.string(), reply: z.string().optional() });
export type Reply = z.infer<typeof Reply>;

const answered = <S extends Step>(step: S) => z.strictObject({ step: z.literal(step), answer: ANSWERS[step] });

export const Answered = z.discriminatedUnion('step', [
  answered('grill'),
  answered('research'),
  answered('prototype'),
  answered('prd'),
  answered('issues'),
  answered('goal'),
  answered('review'),
]);
export type Answered = z.infer<typeof Answered>;

export const forgeEvents = {
  'forge.answered': Answered,
  /** The user's replies to the questions of the grill step. */
  'forge.replied': z.strictObject({ replies: z.array(Reply) }),
  /** The review step sends the units back, to be written again. */
  'forge.returned': z.strictObject({ by: z.enum(['checks', 'reviewer']), defects: z.array(z.string()) }),
};

export const forgeCommands = {
  /** One for each open question, in order. An empty one, or none, accepts the assumption. */
  replyToForge: z.strictObject({ replies: z.array(z.string()) }),
  /** Offline, the answers come from templates instead of an agent. */
  scaffoldForge: z.strictObject({ answers: z.array(Answered) }),
};
