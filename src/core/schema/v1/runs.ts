import * as z from 'zod';
import { object, type Shared } from './shared.js';

export function runEvents(shared: Shared) {
  const {
    Argv,
    BlobId,
    Board,
    Candidate,
    Complexity,
    Count,
    FormalSettings,
    FrozenFile,
    Halt,
    LoopPolicy,
    MutationSettings,
    Overrides,
    Positive,
    Rev,
    Seconds,
    Tier,
    flag,
    text,
    texts,
  } = shared;
  const RunId = z.string().regex(/^[0-9a-z][0-9a-z-]*$/);
  const RunKind = z.enum(['execute', 'check', 'dag', 'plan', 'forge']);
  const AgentProfile = object({
    type: z.enum(['command', 'claude', 'codex', 'acp', 'gemini', 'opencode']),
    command: Argv.optional(),
    args: texts.optional(),
    model: text.optional(),
    timeoutSeconds: z.number().positive().optional(),
    idleSeconds: z.number().positive().optional(),
    pricePerMillionTokens: object({ input: z.number().min(0), output: z.number().min(0) }).optional(),
  });
  const Budget = object({
    usd: z.number().min(0).optional(),
    tokens: Count.optional(),
    perTask: object({ usd: z.number().min(0).optional(), tokens: Count.optional() }).optional(),
  });
  const LoopSettings = object({
    policy: LoopPolicy,
    maxAttempts: Positive,
    maxDepth: Count,
    saturationWindow: Positive,
    onSaturation: z.enum(['fresh-start', 'replan', 'escalate']),
  });
  const Publisher = object({
    branch: z
      .string()
      .regex(/^(?![-./]|HEAD$|@$)(?!.*(?:\.\.|\/[./]|@\{|\.lock(?:\/|$)|[./]$))[^\p{Cc} ~^:?*[\\]+$/u)
      .refine((name) => !/^alembic(?:\/|$)/.test(name))
      .optional(),
    command: Argv.optional(),
    lookup: Argv.optional(),
  });
  const Settings = object({
    gateTimeoutSeconds: Seconds,
    checkConcurrency: Positive.optional(),
    defaultTier: Tier,
    agents: z.record(text, AgentProfile),
    budget: Budget,
    passEnv: texts,
    sandbox: object({ enabled: flag, network: flag, writable: texts }),
    review: object({ onComplete: flag, strict: flag, fromAgent: text.optional() }),
    verification: object({
      enabled: flag,
      locked: flag,
      heldOut: text.optional(),
      failToPass: object({ required: flag }),
      antiTamper: object({ enabled: flag }),
      fit: object({ enabled: flag }),
      typeCheck: object({ enabled: flag }),
      mutation: MutationSettings,
      formal: FormalSettings,
      loop: LoopSettings,
      bestOfN: object({ default: Candidate, max: Candidate, budgetTokens: Positive.nullable() }),
      prerank: object({ enabled: flag }),
    }),
    board: Board.optional(),
    validator: object({ maxFixRounds: Count }),
    publish: Publisher,
    taskQueues: object({ agent: text.optional(), check: text.optional() }),
  });
  const Language = z.enum(['node', 'python', 'go', 'rust', 'php']);
  const Toolchain = object({
    stack: text.optional(),
    language: Language.optional(),
    build: Argv,
    test: Argv,
    lint: z.array(Argv).min(1),
    type: Argv.optional(),
    testReport: text.optional(),
    setup: texts.optional(),
  });
  const DagSettings = object({
    parentContextChars: Count,
    taskOutputChars: Count,
    agentTimeoutSeconds: z.number().positive().optional(),
    models: z.record(text, z.partialRecord(Complexity, text)),
  });
  const Assertion = object({ id: text, title: text, line: Positive });
  const PlanScope = object({
    bundle: BlobId,
    imports: z.array(FrozenFile).optional(),
    assertions: z.array(Assertion),
    heldOut: z.array(object({ unit: text, files: z.array(FrozenFile) })).optional(),
  });
  const ForgeScope = object({ out: text });
  const Scope = object({
    title: text,
    files: object({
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
  const RunOptions = object({
    agent: text.optional(),
    concurrency: Positive,
    cache: flag,
    council: flag,
    coordinated: flag,
    offline: flag,
    confirmed: flag,
    overrides: Overrides,
    temporal: object({ address: text, remote: text, taskQueue: text }).optional(),
  });
  const RunStart = object({
    id: RunId,
    kind: RunKind,
    scope: Scope,
    options: RunOptions,
    base: Rev,
    prefix: text,
    author: object({ name: text, email: text }),
  });

  return {
    'run.started': RunStart,
    'run.resumed': object({ options: RunOptions }),
    'run.halted': Halt,
    'run.cancelled': object({ reason: text.optional() }),
    'run.finished': object({ status: z.enum(['DONE', 'FAILED']), reason: text }),
    'run.forked': object({ id: RunId, parent: RunId }),
    'scope.amended': object({ scope: Scope, reason: text.optional() }),
    'budget.changed': object({ budget: Budget }),
  };
}
