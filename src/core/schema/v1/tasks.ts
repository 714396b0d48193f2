import * as z from 'zod';
import { object, type Shared } from './shared.js';

export function taskEvents(shared: Shared) {
  const {
    Baseline,
    BlobId,
    Candidate,
    Cause,
    Count,
    Finding,
    FrozenFile,
    Halt,
    ObjectId,
    Overrides,
    Positive,
    Rev,
    Session,
    TaskDefinition,
    Work,
    flag,
    text,
    texts,
  } = shared;
  const ImportedTask = object({
    task: text,
    status: z.enum(['DONE', 'FAILED']),
    output: text.optional(),
    error: text.optional(),
    tokens: Count.optional(),
    durationMs: Count.optional(),
  });
  const Failure = object({
    check: text,
    summary: text,
    output: text.optional(),
    findings: z.array(Finding).optional(),
    log: BlobId.optional(),
    exitCode: z.int().optional(),
    cause: Cause.optional(),
    signature: text,
  });
  const LoopAction = z.enum(['DONE', 'CONTINUE', 'FRESH_START', 'REPLAN', 'ESCALATE']);
  const Carry = object({
    work: object({ base: Rev, rev: Rev }).optional(),
    patch: BlobId.optional(),
    session: Session.optional(),
  });
  const Verdict = object({
    task: text,
    attempt: Positive,
    action: LoopAction,
    reason: text,
    saturated: flag,
    trial: Count.optional(),
    failure: Failure.optional(),
    counted: flag.optional(),
    retry: flag.optional(),
    carry: Carry.optional(),
    notes: texts.optional(),
  });
  const MergeOutcome = z.union([object({ rev: Rev }), object({ conflicts: texts })]);
  const ApprovalKind = z.enum(['tier', 'council', 'escalation', 'blocked', 'finding', 'budget', 'gate']);
  const Approval = object({
    task: text.optional(),
    gate: text.optional(),
    kind: ApprovalKind,
    reason: text,
    digest: text,
    waives: object({ tree: ObjectId, findings: z.array(Finding) }).optional(),
  });
  const Ruling = object({
    task: text.optional(),
    gate: text.optional(),
    kind: ApprovalKind,
    digest: text,
    by: text,
    reason: text.optional(),
  });

  return {
    'tasks.declared': object({ tasks: z.array(TaskDefinition) }),
    'dag.extended': object({ file: FrozenFile }),
    'task.amended': object({ task: text, definition: TaskDefinition }),
    'task.removed': object({ task: text }),
    'task.imported': ImportedTask,
    'task.taken': object({ task: text }),
    'task.failed': object({ task: text, reason: text }),
    'task.reset': object({ task: text }),
    'baseline.frozen': object({ task: text, baseline: Baseline }),
    'attempt.started': object({
      task: text,
      attempt: Positive,
      base: Rev,
      from: Rev.optional(),
      candidates: Candidate,
      overrides: Overrides,
      rules: texts,
    }),
    'work.submitted': object({
      task: text,
      attempt: Positive,
      candidate: Candidate,
      work: Work.optional(),
      output: text,
      failure: Failure.optional(),
      session: Session.optional(),
      prerank: z.number().optional(),
      tokens: Count.optional(),
      durationMs: Count.optional(),
    }),
    'winner.selected': object({ task: text, attempt: Positive, candidate: Candidate, reason: text }),
    'promotion.requested': object({ task: text, attempt: Positive, from: Rev, winner: Rev }),
    'promotion.finished': object({ task: text, attempt: Positive, effect: Count, work: Work }),
    'verdict.reached': Verdict,
    'attempt.voided': object({ task: text, attempt: Positive, why: Halt }),
    'task.queued': object({ task: text }),
    'task.stacked': object({ task: text, onto: Rev, subject: Rev }),
    'merge.requested': object({ task: text, base: Rev, onto: Rev, work: Rev }),
    'merge.finished': object({ task: text, effect: Count, outcome: MergeOutcome }),
    'landing.requested': object({ task: text, parent: Rev, tree: ObjectId, at: Count }),
    'task.landed': object({ task: text, effect: Count.optional(), rev: Rev, trial: Count }),
    'approval.requested': Approval,
    'approval.proposed': Ruling,
    'approval.granted': Ruling,
    'approval.rejected': Ruling,
    'approval.withdrawn': object({ task: text.optional(), gate: text.optional(), reason: text }),
  };
}
