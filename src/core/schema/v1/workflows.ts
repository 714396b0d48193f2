import * as z from 'zod';
import { object, type Shared } from './shared.js';

export function workflowEvents(shared: Shared) {
  const { Argv, BlobId, Board, Count, Json, ObjectId, Positive, Rev, TaskDefinition, flag, text, texts } = shared;
  const Hook = z.enum(['phase', 'log', 'now', 'random', 'sleep', 'agent', 'council', 'mission']);
  const Ordinal = Positive;
  const Result = z.union([object({ value: Json.optional() }), object({ answer: BlobId }), object({ error: text })]);
  const PlanFailure = object({ message: text, cause: Ordinal.optional() });
  const Summons = object({
    sitting: text,
    question: text,
    board: Board,
    rev: Rev,
    referral: object({ task: text, digest: text }).optional(),
  });
  const Vote = z.union([
    object({ member: text, scores: z.record(text, z.number()), score: z.number(), rationale: text }),
    object({ member: text, problem: text }),
  ]);
  const CouncilDecision = z.enum(['GO', 'PIVOT', 'NO_GO']);
  const Tally = object({ decision: CouncilDecision, score: z.number().optional(), validVotes: Count, reason: text });
  const Validator = z.enum(['scrutiny', 'user-testing']);
  const PlannedMilestone = object({ id: text, units: z.array(TaskDefinition), validators: z.array(Validator) });
  const Opinion = z.union([
    object({ validator: Validator, verdict: z.enum(['pass', 'fail']), score: z.number(), findings: texts }),
    object({ validator: Validator, verdict: z.literal('invalid'), problem: text }),
  ]);
  const ValidationVerdict = z.enum(['passed', 'rejected', 'inconclusive']);
  const RiskTier = z.enum(['trivial', 'lite', 'full']);
  const Severity = z.enum(['critical', 'warning', 'suggestion']);
  const Remark = object({
    severity: Severity,
    message: text,
    file: text.optional(),
    line: Count.optional(),
    sources: texts,
  });
  const Inspection = object({ files: Count, lines: Count, sensitivePaths: texts, findings: z.array(Remark) });
  const LensReport = object({ lens: text, findings: z.array(Remark), problem: text.optional() });
  const Grading = object({
    grade: z.enum(['PERFECT', 'VERIFIED', 'PARTIAL', 'FAILED']),
    verdict: z.enum(['pass', 'needs-review', 'fail']),
    findings: z.array(Remark),
  });
  const Destination = z.discriminatedUnion('target', [
    object({ target: z.literal('folder') }),
    object({ target: z.literal('branch'), branch: text }),
    object({ target: z.literal('command'), command: Argv, lookup: Argv.optional() }),
  ]);
  const PublishOutcome = z.discriminatedUnion('is', [
    object({ is: z.literal('published'), course: BlobId, location: text }),
    object({ is: z.literal('failed'), reason: text, hint: text }),
    object({ is: z.literal('unknown'), reason: text }),
  ]);
  const Words = z.string().regex(/\S/);
  const Lines = z.array(Words);
  const Answered = z.discriminatedUnion('step', [
    object({
      step: z.literal('grill'),
      answer: object({
        summary: Words,
        inScope: Lines,
        outOfScope: Lines,
        acceptance: Lines.min(1),
        questions: z.array(object({ question: Words, assumption: Words })).max(5),
      }),
    }),
    object({ step: z.literal('research'), answer: object({ findings: Words, constraints: Lines, risks: Lines }) }),
    object({ step: z.literal('prototype'), answer: object({ needed: flag, reason: Words, findings: Lines }) }),
    object({
      step: z.literal('prd'),
      answer: object({ requirements: Words, assertions: z.array(object({ title: Words, check: Words })).min(1) }),
    }),
    object({
      step: z.literal('issues'),
      answer: object({
        milestones: z
          .array(
            object({
              id: Words,
              units: z
                .array(
                  object({
                    id: Words,
                    title: Words,
                    prompt: Words,
                    proof: Lines.min(1),
                    dependsOn: Lines,
                    fulfills: Lines,
                    addsTests: flag,
                    changesTests: Lines,
                    markers: z.array(z.enum(['legal', 'security'])),
                  }),
                )
                .min(1),
            }),
          )
          .min(1),
      }),
    }),
    object({ step: z.literal('goal'), answer: object({ title: Words, summary: Words, doneWhen: Lines.min(1) }) }),
    object({ step: z.literal('review'), answer: object({ defects: Lines }) }),
  ]);
  const Reply = object({ question: text, assumption: text, reply: text.optional() });

  return {
    'plan.called': object({
      hook: Hook,
      args: Json.optional(),
      fingerprint: text,
      place: text.optional(),
      ordinal: Ordinal,
      until: Count.optional(),
    }),
    'plan.read': object({ ordinal: Ordinal, hook: z.enum(['now', 'random']), values: z.array(z.number()) }),
    'plan.settled': object({ ordinal: Ordinal, result: Result, cacheKey: text.optional() }),
    'plan.retried': object({ ordinals: z.array(Ordinal) }),
    'plan.finished': object({ failure: PlanFailure.optional() }),
    'council.convened': Summons,
    'council.voted': object({ sitting: text, vote: Vote }),
    'council.decided': object({ sitting: text, tally: Tally }),
    'mission.opened': object({ mission: text, title: text.optional(), milestones: z.array(PlannedMilestone) }),
    'milestone.started': object({ mission: text, milestone: text }),
    'validation.started': object({ mission: text, milestone: text, rev: Rev }),
    'validator.answered': object({ mission: text, milestone: text, opinion: Opinion }),
    'validation.finished': object({ mission: text, milestone: text, verdict: ValidationVerdict }),
    'milestone.reworked': object({ mission: text, milestone: text, unit: text }),
    'milestone.passed': object({ mission: text, milestone: text, unjudged: text.optional() }),
    'mission.finished': object({ mission: text, failure: text.optional() }),
    'inspection.requested': object({ tasks: texts }),
    'inspection.finished': object({ effect: Count }),
    'review.opened': object({ task: text, riskTier: RiskTier, inspection: Inspection }),
    'review.widened': object({ task: text, lenses: texts }),
    'lens.reported': object({ task: text, report: LensReport }),
    'review.graded': object({ task: text, grading: Grading }),
    'publish.requested': object({ destination: Destination, tree: ObjectId }),
    'publish.finished': object({ effect: Count, outcome: PublishOutcome }),
    'forge.answered': Answered,
    'forge.replied': object({ replies: z.array(Reply) }),
    'forge.returned': object({ by: z.enum(['checks', 'reviewer']), defects: texts }),
  };
}
