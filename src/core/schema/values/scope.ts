import * as z from 'zod';
import { Count, FrozenFile } from '../../base/primitives.js';
import { showCommand } from '../../base/text.js';
import { ForgeScope } from './forge-scope.js';
import { PlanScope } from './plan-scope.js';
import { FormalBackend, LoopPolicy, Settings } from './settings.js';
import { Complexity } from './task-definition.js';
import { Toolchain } from './toolchain.js';

/** Flags that change how one attempt, or every attempt of a run, is verified. */
export const Overrides = z.strictObject({
  verify: z.boolean().optional(),
  fullMutation: z.boolean().optional(),
  formal: z.boolean().optional(),
  formalBackend: FormalBackend.optional(),
  bestOf: z.int().min(1).optional(),
  prerank: z.boolean().optional(),
  policy: LoopPolicy.optional(),
  knownFailures: z.boolean().optional(),
  /** `check` asks an examiner only with this. */
  examine: z.boolean().optional(),
  /** Why an agent in an editor says that its work needs no red test. */
  noBehaviourChange: z.string().optional(),
});
export type Overrides = z.infer<typeof Overrides>;

/** The flags of `run`. They are kept, so that a resume needs nothing but the id. */
export const RunOptions = z.strictObject({
  agent: z.string().optional(),
  concurrency: z.int().min(1),
  cache: z.boolean(),
  council: z.boolean(),
  coordinated: z.boolean(),
  offline: z.boolean(),
  /** `--yes`, which confirms the publishing. */
  confirmed: z.boolean(),
  overrides: Overrides,
  temporal: z.strictObject({ address: z.string(), remote: z.string(), taskQueue: z.string() }).optional(),
});
export type RunOptions = z.infer<typeof RunOptions>;

export const DEFAULT_OPTIONS: RunOptions = {
  concurrency: 4,
  cache: true,
  council: false,
  coordinated: false,
  offline: false,
  confirmed: false,
  overrides: {},
};

export const DagSettings = z.strictObject({
  parentContextChars: Count,
  taskOutputChars: Count,
  agentTimeoutSeconds: z.number().positive().optional(),
  /** By agent name or type; `*` is for any other. */
  models: z.record(z.string(), z.partialRecord(Complexity, z.string())),
  /** Set if the tasks come from another tool's file. `tag` is the list that was read, where it has several. */
  source: z.strictObject({ format: z.string(), tag: z.string().optional() }).optional(),
});
export type DagSettings = z.infer<typeof DagSettings>;

export const DEFAULT_DAG_SETTINGS: DagSettings = { parentContextChars: 2000, taskOutputChars: 4000, models: {} };

/** The frozen rules of a run. Only `amend` changes them, and the tree under test never does. */
export const Scope = z.strictObject({
  title: z.string(),
  files: z.strictObject({
    config: FrozenFile.optional(),
    dag: FrozenFile.optional(),
    goal: FrozenFile.optional(),
    plan: FrozenFile.optional(),
    contract: FrozenFile.optional(),
  }),
  settings: Settings,
  toolchain: Toolchain,
  dag: DagSettings,
  plan: PlanScope.optional(),
  forge: ForgeScope.optional(),
});
export type Scope = z.infer<typeof Scope>;

/** The files that work may not edit. Another tool's task file sets no gate, and people tick it as they go. */
export function ruleFiles({ files, dag }: Scope): string[] {
  return Object.values({ ...files, dag: dag.source ? undefined : files.dag }).flatMap((file) => file?.path ?? []);
}

/** Who declares the tasks, and who does the work. */
export const RunKind = z.enum(['execute', 'check', 'dag', 'plan', 'forge']);
export type RunKind = z.infer<typeof RunKind>;

export const DAG_FILES = ['alembic.dag.yaml', 'DARE/dare-dag.yaml'];

/** How to address this run. Without its `--dag`, the command would act on another DAG's task of the same id. */
export function executeCommand({ scope }: { readonly scope: Scope }): string {
  const path = scope.files.dag?.path;
  return showCommand(['alembic', 'execute', ...(path && !DAG_FILES.includes(path) ? ['--dag', path] : [])]);
}
