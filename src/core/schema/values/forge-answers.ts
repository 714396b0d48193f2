// What each step must answer. The descriptions reach the agent, in the JSON Schema.
import * as z from 'zod';

const text = (description: string): z.ZodString => z.string().regex(/\S/).describe(description);
const list = (description: string): z.ZodArray<z.ZodString> => z.array(z.string().regex(/\S/)).describe(description);

const Grill = z.strictObject({
  summary: text('The request, restated so that it has only one reading.'),
  inScope: list('What will be done.'),
  outOfScope: list('What someone might expect, but will not be done.'),
  acceptance: list('What a user can observe once it is done.').min(1),
  questions: z
    .array(z.strictObject({ question: text('One question.'), assumption: text('Your best guess at the answer.') }))
    .max(5)
    .describe('Only what the repository cannot tell you, and what changes the work.'),
});

const Research = z.strictObject({
  findings: text('Markdown: how the code that matters works today, with paths.'),
  constraints: list('Conventions and limits that the work must keep to.'),
  risks: list('What is likely to go wrong.'),
});

const Prototype = z.strictObject({
  needed: z.boolean().describe('Whether a doubt had to be settled by trying.'),
  reason: text('Why, or why not.'),
  findings: list('What the experiment showed. Empty if there was none.'),
});

const Prd = z.strictObject({
  requirements: text('Markdown: the problem, its users, and the behaviour that they need.'),
  assertions: z
    .array(z.strictObject({ title: text('One fact that will be true.'), check: text('How a stranger can see it.') }))
    .min(1),
  mustNotBreak: list('Behaviour that works today, is near this work, and must still work afterwards.').optional(),
});

const Unit = z.strictObject({
  id: text('Short, in kebab-case.'),
  title: text('One line.'),
  prompt: text('All that a builder needs beyond the goal, the research and the repository.'),
  proof: list('bash commands, run at the root. Each fails today, and exits 0 once this unit is done.').min(1),
  dependsOn: list('Ids of the units that must land first.'),
  fulfills: list('Ids of the assertions that this unit makes true.'),
  addsTests: z.boolean().describe('False only where no test could show the change, as for prose or a refactoring.'),
  changesTests: list('Globs of the existing tests that it has to rewrite.'),
  markers: z.array(z.enum(['legal', 'security'])).describe('Work that a person must approve first.'),
});
export type Unit = z.infer<typeof Unit>;

const Issues = z.strictObject({
  milestones: z.array(z.strictObject({ id: text('Short, in kebab-case.'), units: z.array(Unit).min(1) })).min(1),
});

const Goal = z.strictObject({
  title: text('One line.'),
  summary: text('What is being built and why, in a paragraph. Every builder reads it.'),
  doneWhen: list('Observable conditions.').min(1),
});

const Review = z.strictObject({ defects: list('Each with its unit and its remedy. Empty if the plan is ready.') });

/** In the order of the steps. */
export const ANSWERS = {
  grill: Grill,
  research: Research,
  prototype: Prototype,
  prd: Prd,
  issues: Issues,
  goal: Goal,
  review: Review,
};

export type Step = keyof typeof ANSWERS;
export type Answers = { [S in Step]: z.infer<(typeof ANSWERS)[S]> };

export const STEPS = Object.keys(ANSWERS) as Step[];
