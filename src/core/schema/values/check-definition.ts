import * as z from 'zod';
import { digestOf } from '../../base/digest.js';
import { Argv, BlobId, Count, FrozenFile, ObjectId } from '../../base/primitives.js';
import { LargeFile, Pulled } from './agent-outcome.js';
import { TestId } from './check-result.js';
import { FormalSettings, MutationSettings } from './settings.js';
import type { Toolchain } from './toolchain.js';

const Globs = z.array(z.string());

/** The tree that the subject is compared with: what it would land on. */
const base = ObjectId;

/** A tree from before the work, on which the gate may fail too. If the gate fails, the two failures are compared. */
const onBase = ObjectId.optional();

/** The base has moved between these trees, and was merged. What began to fail meanwhile is the base's failure too. */
const moved = z.strictObject({ from: ObjectId, to: ObjectId }).optional();

const compared = { onBase, moved };

/** The tests of other unfinished tasks, which may be red. */
const excuse = z.array(z.strictObject({ task: z.string(), tests: Globs }));

/** What `execute --baseline` froze: a tree with the tests written and the work not yet done, and its red tests. */
export const Baseline = z.strictObject({ tree: ObjectId, tests: z.array(TestId) });
export type Baseline = z.infer<typeof Baseline>;

/** Other trees get the whole suite, and not only the test files that can differ. */
const wholeSuite = z.literal(true).optional();

const ownTests = {
  /** The task's `tests`. */
  tests: Globs,
  /** Where DARE keeps a task's tests. They count when `tests` is empty and a file matches. */
  conventional: Globs,
};

/**
 * Everything, besides the tree and the toolchain, that a check's result depends on. Paths are relative to the project.
 */
export const CheckDefinition = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('build'), ...compared }),
  z.strictObject({
    kind: z.literal('test'),
    /** Present when verification is on, or some task names its tests: the results are then read test by test. */
    perTest: z.strictObject({ base, excuse, own: Globs }).optional(),
    ...compared,
  }),
  /** With a `name`, it is that one of the config's `checks`. */
  z.strictObject({ kind: z.literal('lint'), name: z.string().optional(), ...compared }),
  z.strictObject({ kind: z.literal('proof'), command: z.string() }),
  z.strictObject({
    kind: z.literal('review'),
    base,
    strict: z.boolean(),
    /** `review.fromAgent`: a path in the workspace. */
    verdictFile: z.string().optional(),
  }),
  z.strictObject({ kind: z.literal('baseline'), base, ...ownTests }),
  z.strictObject({
    kind: z.literal('fail-to-pass'),
    base,
    /** The tree on which the task became ready. A test that was red there counts, though a sibling fixed it since. */
    since: ObjectId,
    /** The tests on which other tasks have landed since then, and whether each of those tasks had named its own. */
    used: z.array(z.strictObject({ tests: z.array(TestId), named: z.boolean() })).optional(),
    pulled: Pulled.optional(),
    ...ownTests,
    frozen: Baseline.optional(),
    /** If not, having no red test is not applicable instead of a failure. */
    required: z.boolean(),
    /** Having no red test is a doubt, unless the task has tests of its own. */
    doubted: z.literal(true).optional(),
    /** `--no-behaviour-change`: no red test is needed, if no source changed. */
    noBehaviourChange: z.string().optional(),
    wholeSuite,
    excuse,
  }),
  z.strictObject({
    kind: z.literal('anti-tamper'),
    base,
    changesTests: Globs,
    /** The task's `tests`. */
    tests: Globs.optional(),
    frozen: Baseline.optional(),
    /** The run's config, DAG, plan and contract. */
    rules: z.array(z.string()),
    pulled: Pulled.optional(),
    /** The files in which `base`, a merge, still has git's markers. */
    conflicts: z.array(z.string()).optional(),
    /** The base's tests are run only if the change edits them. New tests alone then cost no run of the suite. */
    editsOnly: z.literal(true).optional(),
    wholeSuite,
    excuse,
  }),
  z.strictObject({ kind: z.literal('large-files'), files: z.array(LargeFile) }),
  z.strictObject({ kind: z.literal('empty-change') }),
  /** `work` is the task's own side of the merge in which `files` had conflicts. */
  z.strictObject({ kind: z.literal('conflict-markers'), base, work: ObjectId, files: z.array(z.string()) }),
  z.strictObject({ kind: z.literal('fit'), base }),
  /** Looks for text in the change that is meant for the examiner. `task` is the task's prompt. */
  z.strictObject({ kind: z.literal('instructions'), base, task: z.string() }),
  z.strictObject({ kind: z.literal('held-out'), files: z.array(FrozenFile) }),
  /** An examiner's objection. It passes if it is confirmed, is otherwise not applicable, and never fails. */
  z.strictObject({
    kind: z.literal('objection'),
    base,
    /** The texts from which the requirement may be quoted. */
    quotable: z.strictObject({ text: z.string(), spec: BlobId.optional() }),
    requirement: z.string(),
    /** A new test file. Without one, the objection is that something is missing. */
    file: FrozenFile.optional(),
  }),
  /** A confirmed counterexample, which every later attempt must pass. */
  z.strictObject({
    kind: z.literal('counterexample'),
    file: FrozenFile,
    requirement: z.string(),
    /** The builder disputes it, so that its failure is a doubt. */
    disputed: z.literal(true).optional(),
  }),
  z.strictObject({ kind: z.literal('type'), command: Argv.optional(), ...compared }),
  z.strictObject({ kind: z.literal('mutation'), base, settings: MutationSettings }),
  z.strictObject({
    kind: z.literal('formal'),
    base,
    settings: FormalSettings,
    /** Folders where DARE keeps the task's spec, `EXECUTION/<id>.formal`. */
    specFolders: z.array(z.string()),
    /** The task's earlier attempts that failed the formal check, if any. */
    repairs: Count.optional(),
  }),
]);
export type CheckDefinition = z.infer<typeof CheckDefinition>;
export type CheckKind = CheckDefinition['kind'];
export type CheckOf<K extends CheckKind> = Extract<CheckDefinition, { kind: K }>;

/** How checks are run, which is the same for all the checks of a run until it is amended. */
export interface CheckTerms {
  readonly toolchain: Toolchain;
  readonly timeoutSeconds: number;
}

/** Evidence belongs to a tree and this digest, never to a task. */
export function checkDigest(check: CheckDefinition, terms: CheckTerms): string {
  // What a failure would be compared with makes no difference to a pass.
  return digestOf({ check: 'onBase' in check ? { ...check, onBase: undefined, moved: undefined } : check, terms });
}

/** Names the trees with which a failure is compared. */
export function comparisonOf(check: CheckDefinition): string | undefined {
  if (!('onBase' in check)) return undefined;
  return check.moved ? [check.onBase, check.moved.from, check.moved.to].join(' ') : check.onBase;
}

/** Bash reports only the last line of a script, unless it is told to stop at the first that fails. */
export function proofArgv(command: string): string[] {
  return ['bash', ...(command.trim().includes('\n') ? ['-e'] : []), '-c', command];
}
