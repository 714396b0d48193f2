import * as z from 'zod';
import { FrozenFile } from '../../base/primitives.js';
import { Finding } from './check-result.js';

/** What a counterexample gives as its requirement when the change broke something that the task does not mention. */
export const EXISTING_BEHAVIOUR = 'existing behaviour';

/** What an examiner answers. A list that is left out is empty. */
export const ExaminerAnswer = z.object({
  verdict: z.enum(['accept', 'reject', 'unsure']),
  counterexamples: z.array(z.object({ file: z.string(), requirement: z.string() })).optional(),
  missing: z.array(z.object({ requirement: z.string(), why: z.string().optional() })).optional(),
  rulings: z.array(z.object({ doubt: z.int(), justified: z.boolean(), why: z.string().optional() })).optional(),
  /** Quotations from the change that try to instruct the examiner. */
  instructions: z.array(z.string()).optional(),
  why: z.string().optional(),
});
export type ExaminerAnswer = z.infer<typeof ExaminerAnswer>;

/** A test that an examiner wrote. It is kept as a blob, and is never part of a delivered tree. */
export const Counterexample = z.strictObject({ file: FrozenFile, requirement: z.string() });
export type Counterexample = z.infer<typeof Counterexample>;

/** Something that the task asks for, that the change lacks, and that no test can show. */
export const Missing = z.strictObject({ requirement: z.string(), why: z.string() });
export type Missing = z.infer<typeof Missing>;

export const DoubtRuling = z.strictObject({ doubt: Finding, justified: z.boolean(), why: z.string() });
export type DoubtRuling = z.infer<typeof DoubtRuling>;

/** An examiner's answer, with its doubts looked up and its test files stored. None of it is confirmed yet. */
export const Proposal = z.strictObject({
  verdict: ExaminerAnswer.shape.verdict,
  why: z.string(),
  rulings: z.array(DoubtRuling),
  counterexamples: z.array(Counterexample),
  missing: z.array(Missing),
  instructions: z.array(z.string()),
  /** Why each of its other objections does not count. */
  discarded: z.array(z.string()),
});
export type Proposal = z.infer<typeof Proposal>;

/** The result of an examination. Its lists hold only the objections that were confirmed. */
export const ExaminationResult = Proposal.omit({ verdict: true }).extend({
  /** `disputed`: the builder's dispute was turned down. `inconclusive`: no valid answer, or nothing confirmed. */
  outcome: z.enum(['accepted', 'rejected', 'disputed', 'unsure', 'inconclusive']),
  /** What the confirmed counterexamples printed when they failed. */
  output: z.string().optional(),
});
export type ExaminationResult = z.infer<typeof ExaminationResult>;
