import * as z from 'zod';
import { LIMITS } from '../../base/limits.js';
import { Argv } from '../../base/primitives.js';
import { AgentProfile } from './agent-profile.js';
import { Board } from './board.js';
import { Tier } from './task-definition.js';

const Seconds = z.number().positive().max(LIMITS.timeoutSeconds);
const AtLeastOne = z.int().min(1);
const Switch = z.strictObject({ enabled: z.boolean() });

const Cap = { usd: z.number().min(0).optional(), tokens: z.int().min(0).optional() };
export const Budget = z.strictObject({ ...Cap, perTask: z.strictObject(Cap).optional() });
export type Budget = z.infer<typeof Budget>;

export const LoopPolicy = z.enum(['decay', 'fixed']);

export const LoopSettings = z.strictObject({
  policy: LoopPolicy.describe('`fixed` retries the same plan up to the cap; `decay` also acts on saturation.'),
  maxAttempts: AtLeastOne.describe('Failed attempts before the task is parked.'),
  maxDepth: z.int().min(0).describe('How many times REPLAN may split a task and its subtasks.'),
  saturationWindow: AtLeastOne.describe('Equal failures in a row that count as saturation.'),
  onSaturation: z.enum(['fresh-start', 'replan', 'escalate']).describe('What follows saturation.'),
});
export type LoopSettings = z.infer<typeof LoopSettings>;

export const MutationSettings = z.strictObject({
  enabled: z.boolean(),
  tool: z
    .enum(['stryker', 'mutmut', 'cargo-mutants', 'infection', 'gremlins'])
    .optional()
    .describe('Default: by stack.'),
  minScore: z.number().min(0).max(1).describe('The share of mutants that the tests must kill.'),
  incremental: z.boolean().describe('Mutate changed lines only.'),
  maxMutants: AtLeastOne,
  timeoutSeconds: Seconds,
});
export type MutationSettings = z.infer<typeof MutationSettings>;

export const FormalBackend = z.enum(['dafny', 'verus', 'lean']);
export type FormalBackend = z.infer<typeof FormalBackend>;

export const FormalSettings = z.strictObject({
  enabled: z.boolean(),
  backend: FormalBackend,
  modules: z.array(z.string()).describe('`path` or `path::symbol`, besides those tagged `@dare-formal`.'),
  maxRepairIterations: z.int().min(0).describe('Retries after a failed proof before the task is parked.'),
  proofTimeoutSeconds: Seconds,
  antiBypass: z.boolean(),
  allowedAxioms: z.array(z.string()).describe('What a Lean proof may depend on.'),
});
export type FormalSettings = z.infer<typeof FormalSettings>;

const Verification = z.strictObject({
  enabled: z
    .boolean()
    .optional()
    .describe(
      'Left out: existing tests are guarded and work is examined, but no red test is demanded and nothing is mutated.',
    ),
  locked: z.boolean().describe('Forbids `--no-verify`, `--no-formal`, `--no-behaviour-change` and `--known-failures`.'),
  heldOut: z.string().optional().describe('A folder outside git with one folder of hidden tests per task id.'),
  failToPass: z.strictObject({ required: z.boolean().describe('A task must turn a test from red to green.') }),
  antiTamper: Switch,
  testSelection: z
    .boolean()
    .optional()
    .describe('Default true: on old source and old tests, only the test files that can differ are run.'),
  // Absent in runs of format 1, which have no examiner.
  examiner: z
    .strictObject({
      enabled: z.boolean().describe('A second agent looks for counterexamples to each change, and rules on doubts.'),
      agent: z
        .string()
        .optional()
        .describe("Default: `critic`, else the builder's. A command agent must be named here."),
      maxRounds: AtLeastOne.describe('Rejections before the task is parked.'),
    })
    .optional(),
  fit: Switch.describe('Looks for source fitted to the tests.'),
  typeCheck: Switch,
  mutation: MutationSettings,
  formal: FormalSettings,
  loop: LoopSettings,
  bestOfN: z.strictObject({
    default: AtLeastOne.max(LIMITS.candidates),
    max: AtLeastOne.max(LIMITS.candidates),
    budgetTokens: AtLeastOne.nullable().describe('Once a task has used this many, its attempts have one candidate.'),
  }),
  prerank: Switch.describe('Checks the most promising candidate first.'),
});

/** By the rules of `git check-ref-format --branch`. */
const BranchName = z
  .string()
  .regex(
    /^(?![-./]|HEAD$|@$)(?!.*(?:\.\.|\/[./]|@\{|\.lock(?:\/|$)|[./]$))[^\p{Cc} ~^:?*[\\]+$/u,
    'git allows no branch of this name',
  )
  .refine((name) => !/^alembic(?:\/|$)/.test(name), "the branches under alembic/ are the runs' own");

export const Publisher = z.strictObject({
  branch: BranchName.optional().describe('Also commit the course to this branch.'),
  command: Argv.optional().describe("Also run this, with the course's path for `{file}` or else as its last argument."),
  lookup: Argv.optional().describe('Asked first: prints where `{key}` was published, or nothing.'),
  pr: z.boolean().optional().describe("Also push the run's branch and open its pull request, as `alembic pr` does."),
});
export type Publisher = z.infer<typeof Publisher>;

export const Sandbox = z.strictObject({
  enabled: z.boolean(),
  network: z.boolean().describe('Lets confined programs use the network.'),
  writable: z.array(z.string()).describe('More folders that they may write to.'),
});
export type Sandbox = z.infer<typeof Sandbox>;

/** The config with every default filled in, as it is frozen into a run. */
export const Settings = z.strictObject({
  gateTimeoutSeconds: Seconds.describe('For each gate and proof.'),
  checkConcurrency: AtLeastOne.optional().describe(
    'The most trees checked at once. It drops to 1 when suites are seen to share a port or a database. With 1, no two suites ever run at once.',
  ),
  knownFailures: z
    .boolean()
    .optional()
    .describe('Excuses the tests and lint complaints that fail on the base too. Nothing new may fail.'),
  defaultTier: Tier.describe('For tasks that name none.'),
  agents: z.record(z.string(), AgentProfile).describe('By name. `default` builds; `critic` judges, if there is one.'),
  budget: Budget.describe('Past a cap nothing new starts, and calls under way are ended.'),
  passEnv: z.array(z.string()).describe('Secret-looking variables that gates and `setup` may see.'),
  sandbox: Sandbox.describe('Confines gates and command agents. `true` is short for `{ "enabled": true }`.'),
  review: z.strictObject({
    onComplete: z.boolean().describe('Runs the review gate on every task.'),
    strict: z.boolean().describe('Warnings block too.'),
    fromAgent: z.string().optional().describe('A verdict file that must say `passed`.'),
  }),
  verification: Verification,
  board: Board.optional().describe('Who sits on the council, and what they score.'),
  validator: z.strictObject({ maxFixRounds: z.int().min(0).describe('Rounds of fix units per milestone.') }),
  publish: Publisher,
  notify: Argv.optional().describe('Gets `status --json` on stdin when the run ends, halts or needs a person.'),
  taskQueues: z
    .strictObject({ agent: z.string().optional(), check: z.string().optional() })
    .describe('Temporal task queues by kind of effect.'),
});
export type Settings = z.infer<typeof Settings>;

export const DEFAULT_SETTINGS: Settings = {
  gateTimeoutSeconds: 600,
  defaultTier: 'T1',
  agents: {},
  budget: {},
  passEnv: [],
  sandbox: { enabled: false, network: false, writable: [] },
  review: { onComplete: false, strict: false },
  verification: {
    locked: false,
    failToPass: { required: true },
    antiTamper: { enabled: true },
    examiner: { enabled: true, maxRounds: 3 },
    fit: { enabled: true },
    typeCheck: { enabled: false },
    mutation: { enabled: true, minScore: 0.7, incremental: true, maxMutants: 200, timeoutSeconds: 900 },
    formal: {
      enabled: false,
      backend: 'dafny',
      modules: [],
      maxRepairIterations: 5,
      proofTimeoutSeconds: 120,
      antiBypass: true,
      allowedAxioms: ['propext', 'Quot.sound', 'Classical.choice'],
    },
    loop: { policy: 'decay', maxAttempts: 5, maxDepth: 2, saturationWindow: 3, onSaturation: 'fresh-start' },
    bestOfN: { default: 1, max: 5, budgetTokens: null },
    prerank: { enabled: false },
  },
  validator: { maxFixRounds: 2 },
  publish: {},
  taskQueues: {},
};
