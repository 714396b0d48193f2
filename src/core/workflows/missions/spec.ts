import * as z from 'zod';
import { likelyMeant } from '../../base/spelling.js';
import { typedObject } from '../../base/typed-keys.js';
import { asksProperly, findApprovalRequest, HOW_TO_ASK, ignoredRequest } from '../../formats/dag/approval-request.js';
import { Complexity, PARKING_MARKERS, TaskId, Tier, tierAsTyped } from '../../schema/values/task-definition.js';

const text = (what: string): z.ZodString => z.string(`expected ${what}`).trim().min(1, `expected ${what}, not ""`);
const flag = z.boolean('expected true or false').optional();

/** One value stands for a list of one. */
function listOf(item: z.ZodType<string>, what: string): z.ZodType<string[] | undefined> {
  const list = z.array(item, `expected a list of ${what}`).optional();
  return z.preprocess((value) => (typeof value === 'string' ? [value] : value), list).optional();
}

const UnitId = text('an id such as "parse-input"')
  .normalize()
  .refine(
    (id) => TaskId.safeParse(id).success,
    'an id names a folder and a git ref: use up to 100 letters, digits, "-", "_" and single dots',
  );

const TypedTier = z.preprocess(
  (tier) => tierAsTyped(String(tier)),
  z.enum(Tier.options, 'a tier is T0, T1, T2, T3 or T4'),
);

const Marker = text('a marker')
  .toLowerCase()
  .superRefine((marker, context) => {
    const meant = PARKING_MARKERS.includes(marker) ? undefined : likelyMeant(marker, PARKING_MARKERS);
    if (meant) context.addIssue(`unknown marker "${marker}": did you mean "${meant}"?`);
  });

// No id or marker holds a comma, so "legal, security" can only be two.
const words = (item: z.ZodType<string>, what: string): z.ZodType<string[] | undefined> =>
  z
    .preprocess(
      (value) => [value].flat().flatMap((word) => (typeof word === 'string' ? word.split(',') : [word])),
      listOf(item, what),
    )
    .optional();

const Clearance = z.object({ tier: TypedTier.optional(), markers: words(Marker, 'markers') });

function objectToRequest(dropped: [string, unknown][], fields: Record<string, unknown>): string | undefined {
  const request = findApprovalRequest(dropped);
  if (!request || asksProperly(Clearance.safeParse(fields).data ?? {})) return undefined;
  return `${ignoredRequest(request)}: ${HOW_TO_ASK}`;
}

const UnitSpec = typedObject(
  {
    id: UnitId,
    title: z.string('expected text').trim().optional(),
    prompt: text('what the agent should do').optional(),
    proof: listOf(text('a shell command'), 'shell commands'),
    dependsOn: words(text('the id of a unit').normalize(), 'ids'),
    tier: TypedTier.optional(),
    markers: words(Marker, 'markers'),
    fulfills: words(text('the id of an assertion'), 'assertions'),
    tests: listOf(text('a glob'), 'globs'),
    changesTests: listOf(text('a glob'), 'globs'),
    failToPass: flag,
    complexity: z.enum(Complexity.options, 'a complexity is LOW, MED or HIGH').optional(),
    agent: text('the name of an agent').optional(),
  },
  'a unit such as { id: "parse", prompt: "…", proof: ["npm test"] }',
  {
    dependencies: 'dependsOn',
    deps: 'dependsOn',
    needs: 'dependsOn',
    after: 'dependsOn',
    requires: 'dependsOn',
    subtaskprompt: 'prompt',
    instructions: 'prompt',
    verify: 'proof',
    checks: 'proof',
    assertions: 'fulfills',
    profile: 'agent',
  },
  { model: 'give the unit an "agent" that has this model' },
  objectToRequest,
).refine(
  ({ prompt, proof }) => prompt !== undefined || (proof ?? []).length > 0,
  'a unit needs a prompt, a proof or both',
);
export type UnitSpec = z.infer<typeof UnitSpec>;

const Units = z.array(UnitSpec, 'expected a list of units');
const Validators = { skipScrutiny: flag, skipUserTesting: flag };

const OF_A_UNIT = Object.fromEntries(
  ['tier', 'markers', 'proof', 'tests', 'agent'].map((key) => [key, 'put it on each unit']),
);

const MilestoneSpec = typedObject(
  { id: text('an id such as "m1"').optional(), units: Units, ...Validators },
  'a milestone such as { id: "m1", units: […] }',
  { tasks: 'units' },
  OF_A_UNIT,
  objectToRequest,
);

/** What a plan passes to `h.mission`. A milestone that says nothing of its validators follows the mission. */
export const MissionSpec = typedObject(
  {
    title: z.string('expected text').trim().optional(),
    units: Units.optional(),
    milestones: z.array(MilestoneSpec, 'expected a list of milestones').optional(),
    ...Validators,
  },
  'a mission such as { units: […] } or { milestones: […] }',
  { tasks: 'units' },
  OF_A_UNIT,
  objectToRequest,
).refine(
  ({ units, milestones }) => (units === undefined) !== (milestones === undefined),
  'a mission has either "units" or "milestones"',
);
export type MissionSpec = z.infer<typeof MissionSpec>;
