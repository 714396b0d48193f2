import * as z from 'zod';
import { object, type Shared } from './shared.js';

export function effectEvents(shared: Shared) {
  const {
    Argv,
    Baseline,
    BlobId,
    Cause,
    Count,
    Finding,
    FormalSettings,
    FrozenFile,
    Json,
    MutationSettings,
    ObjectId,
    Positive,
    Rev,
    Session,
    TestId,
    Work,
    flag,
    text,
    texts,
  } = shared;
  const Excuses = z.array(object({ task: text, tests: texts }));
  const CheckDefinition = z.discriminatedUnion('kind', [
    object({ kind: z.literal('build') }),
    object({ kind: z.literal('test'), perTest: object({ base: ObjectId, excuse: Excuses, own: texts }).optional() }),
    object({ kind: z.literal('lint') }),
    object({ kind: z.literal('proof'), command: text }),
    object({ kind: z.literal('review'), base: ObjectId, strict: flag, verdictFile: text.optional() }),
    object({ kind: z.literal('baseline'), base: ObjectId, tests: texts, conventional: texts }),
    object({
      kind: z.literal('fail-to-pass'),
      base: ObjectId,
      since: ObjectId,
      tests: texts,
      conventional: texts,
      frozen: Baseline.optional(),
      required: flag,
      excuse: Excuses,
    }),
    object({
      kind: z.literal('anti-tamper'),
      base: ObjectId,
      changesTests: texts,
      frozen: Baseline.optional(),
      rules: texts,
      excuse: Excuses,
    }),
    object({ kind: z.literal('fit'), base: ObjectId }),
    object({ kind: z.literal('held-out'), files: z.array(FrozenFile) }),
    object({ kind: z.literal('type'), command: Argv.optional() }),
    object({ kind: z.literal('mutation'), base: ObjectId, settings: MutationSettings }),
    object({
      kind: z.literal('formal'),
      base: ObjectId,
      settings: FormalSettings,
      specFolders: texts,
      repairs: Count.optional(),
    }),
  ]);
  const TrialRequest = object({
    purpose: z.enum(['landing', 'candidate', 'baseline', 'run']),
    task: text.optional(),
    attempt: Count.optional(),
    candidate: Count.optional(),
    name: text.optional(),
    base: ObjectId,
    subject: Rev,
    checks: z.array(object({ definition: CheckDefinition, digest: text, reused: Count.optional() })),
  });
  const CheckResult = object({
    status: z.enum(['passed', 'failed', 'errored', 'not-applicable']),
    summary: text,
    cause: Cause.optional(),
    hint: text.optional(),
    findings: z.array(Finding).optional(),
    output: text.optional(),
    log: BlobId.optional(),
    command: Argv.optional(),
    exitCode: z.int().optional(),
    signal: text.optional(),
    score: z.number().optional(),
    tests: z.array(TestId).optional(),
    excused: z.array(object({ task: text, test: TestId })).optional(),
    details: z.record(text, Json).optional(),
  });
  const SuiteRecord = object({ tree: ObjectId, report: BlobId });
  const CheckRun = object({
    result: CheckResult,
    suites: z.array(SuiteRecord).optional(),
    durationMs: Count,
    check: Count,
    kind: text,
  });
  const Usage = object({ usd: z.number().min(0).nullable(), tokens: Count.nullable() });
  const PromptPart = z.union([text, object({ blob: BlobId, tail: Count.optional() })]);
  const AgentRequest = object({
    role: text,
    task: text.optional(),
    attempt: Count.optional(),
    candidate: Count.optional(),
    name: text.optional(),
    mode: z.enum(['build', 'scratch', 'read-only']),
    agent: text.optional(),
    model: text.optional(),
    base: Rev,
    from: Rev,
    sample: Count,
    prompt: z.array(PromptPart).optional(),
    schema: Json.optional(),
  });
  const AgentFailure = object({
    kind: z.enum([
      'credentials',
      'unavailable',
      'limit',
      'denied',
      'timeout',
      'idle',
      'crashed',
      'invalid-answer',
      'wrote-files',
    ]),
    message: text,
    hint: text.optional(),
    resetsAt: Count.optional(),
  });
  const AgentOutcome = object({
    prompt: BlobId,
    answer: BlobId,
    excerpt: text,
    value: Json.optional(),
    log: BlobId.optional(),
    work: Work.optional(),
    prerank: z.number().optional(),
    session: Session.optional(),
    usage: Usage,
    cacheKey: text,
    saved: Usage.optional(),
    failure: AgentFailure.optional(),
    durationMs: Count,
  });

  return {
    'checks.requested': TrialRequest,
    'checks.finished': object({
      effect: Count,
      task: text.optional(),
      tree: ObjectId,
      runs: z.array(CheckRun),
      worker: text.optional(),
    }),
    'effect.claimed': object({ effect: Count, task: text.optional(), epoch: Positive, owner: text }),
    'effect.deferred': object({
      effect: Count,
      task: text.optional(),
      until: Count,
      reason: text,
      usage: Usage.optional(),
    }),
    'effect.withdrawn': object({ effect: Count, task: text.optional() }),
    'agent.requested': AgentRequest,
    'agent.finished': object({ effect: Count, task: text.optional(), outcome: AgentOutcome, worker: text.optional() }),
  };
}
