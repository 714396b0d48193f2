import * as z from 'zod';

export const object = z.strictObject;

const isDistinct = (names: readonly string[]): boolean => new Set(names).size === names.length;

export type Shared = ReturnType<typeof sharedSchemas>;

export function sharedSchemas() {
  const text = z.string();
  const texts = z.array(text);
  const flag = z.boolean();
  const Positive = z.int().min(1);
  const Seconds = z.number().positive().max(2_000_000);
  const Candidate = z.int().min(1).max(1000);
  const Weight = z.number().positive().max(1_000_000);
  const BoardName = z
    .string()
    .max(60)
    .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} &'._-]*$/u);
  const Cause = z.enum(['mutation-tool-missing', 'baseline-missing', 'formal-tool-missing', 'source-changed']);
  const BlobId = z.string().regex(/^sha256:[0-9a-f]{64}$/);
  const FrozenFile = object({ path: text, blob: BlobId });
  const Argv = texts.min(1);
  const MutationSettings = object({
    enabled: flag,
    tool: z.enum(['stryker', 'mutmut', 'cargo-mutants', 'infection', 'gremlins']).optional(),
    minScore: z.number().min(0).max(1),
    incremental: flag,
    maxMutants: Positive,
    timeoutSeconds: Seconds,
  });
  const FormalBackend = z.enum(['dafny', 'verus', 'lean']);
  const Count = z.int().min(0);
  const FormalSettings = object({
    enabled: flag,
    backend: FormalBackend,
    modules: texts,
    maxRepairIterations: Count,
    proofTimeoutSeconds: Seconds,
    antiBypass: flag,
    allowedAxioms: texts,
  });
  const Board = object({
    members: z
      .array(object({ id: BoardName, role: z.string().trim().min(1), phase: z.int(), weight: Weight }))
      .min(3)
      .max(25)
      .refine((members) => isDistinct(members.map(({ id }) => id))),
    axes: z
      .array(object({ name: BoardName, weight: Weight }))
      .min(1)
      .refine((axes) => isDistinct(axes.map(({ name }) => name))),
  });
  const Complexity = z.enum(['LOW', 'MED', 'HIGH']);
  const LoopPolicy = z.enum(['decay', 'fixed']);
  const Overrides = object({
    verify: flag.optional(),
    fullMutation: flag.optional(),
    formal: flag.optional(),
    formalBackend: FormalBackend.optional(),
    bestOf: Positive.optional(),
    prerank: flag.optional(),
    policy: LoopPolicy.optional(),
  });
  const ObjectId = z.string().regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/);
  const Rev = object({ commit: ObjectId, tree: ObjectId });
  const RefusalCode = z.enum([
    'bad-input',
    'refused',
    'stale',
    'environment',
    'mutation-tool-missing',
    'baseline-missing',
    'formal-tool-missing',
    'journal-damaged',
  ]);
  const Halt = object({ code: RefusalCode, message: text, hint: text });
  const TaskId = z
    .string()
    .max(100)
    .regex(/^(?!.*\.\.)(?!.*\.(?:lock)?$)[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]*$/u);
  const Tier = z.enum(['T0', 'T1', 'T2', 'T3', 'T4']);
  const TaskDefinition = object({
    id: TaskId,
    title: text,
    prompt: text.nullable(),
    dependsOn: texts,
    complexity: Complexity.optional(),
    spec: FrozenFile.optional(),
    proof: texts.optional(),
    tests: texts.optional(),
    changesTests: texts.optional(),
    failToPass: flag.optional(),
    heldOut: z.array(FrozenFile).optional(),
    tier: Tier.optional(),
    markers: texts.optional(),
    agent: text.optional(),
    fulfills: texts.optional(),
    parent: text.optional(),
  });
  const TestId = object({ file: text, name: text });
  const Baseline = object({ tree: ObjectId, tests: z.array(TestId) });
  const Work = object({ rev: Rev, patch: BlobId, files: texts, lines: Count });
  const Finding = object({
    rule: text,
    severity: z.enum(['error', 'suspect', 'warning', 'note']),
    file: text.optional(),
    line: Positive.optional(),
    message: text,
  });
  const Session = object({ id: text, workspace: text.optional(), totals: z.record(text, z.number()).optional() });
  const Json = z.custom<z.core.util.JSONType>((value) => value !== undefined);

  return {
    Argv,
    Baseline,
    BlobId,
    Board,
    Candidate,
    Cause,
    Complexity,
    Count,
    Finding,
    FormalSettings,
    FrozenFile,
    Halt,
    Json,
    LoopPolicy,
    MutationSettings,
    ObjectId,
    Overrides,
    Positive,
    Rev,
    Seconds,
    Session,
    TaskDefinition,
    TestId,
    Tier,
    Work,
    flag,
    text,
    texts,
  };
}
