import * as z from 'zod';
import { Count } from '../../base/primitives.js';

const task = z.string();

export const RiskTier = z.enum(['trivial', 'lite', 'full']);
export type RiskTier = z.infer<typeof RiskTier>;

export const Severity = z.enum(['critical', 'warning', 'suggestion']);
export type Severity = z.infer<typeof Severity>;

export const Remark = z.strictObject({
  severity: Severity,
  message: z.string(),
  file: z.string().optional(),
  line: Count.optional(),
  /** The lenses and the deterministic checks that found it. */
  sources: z.array(z.string()),
});
export type Remark = z.infer<typeof Remark>;

/** What a patch shows by itself. Lock, minified and generated files are not counted. */
export const Inspection = z.strictObject({
  files: Count,
  lines: Count,
  sensitivePaths: z.array(z.string()),
  findings: z.array(Remark),
});
export type Inspection = z.infer<typeof Inspection>;

/** A lens that has a `problem` failed to run, and found nothing. */
export const LensReport = z.strictObject({
  lens: z.string(),
  findings: z.array(Remark),
  problem: z.string().optional(),
});
export type LensReport = z.infer<typeof LensReport>;

export const Grading = z.strictObject({
  grade: z.enum(['PERFECT', 'VERIFIED', 'PARTIAL', 'FAILED']),
  verdict: z.enum(['pass', 'needs-review', 'fail']),
  findings: z.array(Remark),
});
export type Grading = z.infer<typeof Grading>;

export const coordinatedEvents = {
  'inspection.requested': z.strictObject({ tasks: z.array(task) }),
  'inspection.finished': z.strictObject({ effect: Count }),
  /** It replaces any earlier assessment of the task. Its findings are those of every deterministic check. */
  'review.opened': z.strictObject({ task, riskTier: RiskTier, inspection: Inspection }),
  'review.widened': z.strictObject({ task, lenses: z.array(z.string()) }),
  'lens.reported': z.strictObject({ task, report: LensReport }),
  'review.graded': z.strictObject({ task, grading: Grading }),
};
