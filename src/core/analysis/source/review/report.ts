import { groupBy } from '../../../base/group-by.js';
import { head, listSome } from '../../../base/text.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { isTestSide } from '../../paths/paths.js';
import type { SourceFile } from '../files/file.js';
import { type AgentVerdict, verdictFindings } from './verdict.js';

export interface Review {
  readonly files: readonly Pick<SourceFile, 'path' | 'text'>[];
  /** The changed files that are minified, generated or too large. */
  readonly unparsed: readonly string[];
  readonly findings: readonly Finding[];
  readonly verdict: AgentVerdict | undefined;
}

export interface Violation {
  readonly kind: string;
  readonly severity: Finding['severity'];
  readonly file: string;
  readonly line: number;
  readonly snippet: string;
  readonly message: string;
}

/** DARE's shape. */
export interface ReviewReport {
  readonly taskId: string | null;
  readonly filesScanned: readonly string[];
  readonly filesUnparsed?: readonly string[];
  readonly reports: readonly { file: string; isTestFile: boolean; violations: readonly Violation[] }[];
  readonly failed: boolean;
  readonly totals: { errors: number; warnings: number; filesWithFindings: number };
  readonly semantic?: AgentVerdict;
}

/** All the findings of a review. Under `strict` a warning is an error. */
export function findingsOf({ findings, verdict }: Review, strict: boolean): Finding[] {
  const graded = findings.map((finding): Finding => (strict ? { ...finding, severity: 'error' } : finding));
  return [...graded, ...(verdict ? verdictFindings(verdict) : [])];
}

export const unparsedNote = (paths: readonly string[] = []): string =>
  paths.length > 0 ? `; not parsed, as minified, generated or too large: ${listSome(paths)}` : '';

export function reportOf(review: Review, strict: boolean, taskId: string | undefined): ReviewReport {
  const findings = findingsOf(review, strict);
  const byFile = groupBy(findings, ({ file }) => file);
  const reports = review.files.map(({ path, text }) => {
    const lines = text.split('\n');
    const violations = (byFile.get(path) ?? []).map(({ rule, severity, line = 1, message }) => ({
      kind: rule,
      severity,
      file: path,
      line,
      snippet: head(lines[line - 1]?.trim() ?? '', 160),
      message,
    }));
    return { file: path, isTestFile: isTestSide(path), violations };
  });
  const violations = reports.flatMap((report) => report.violations);
  const errors = violations.filter(({ severity }) => severity === 'error').length;
  return {
    taskId: taskId ?? null,
    filesScanned: review.files.map(({ path }) => path),
    ...(review.unparsed.length > 0 && { filesUnparsed: review.unparsed }),
    reports,
    failed: findings.some(({ severity }) => severity === 'error'),
    totals: {
      errors,
      warnings: violations.length - errors,
      filesWithFindings: reports.filter((report) => report.violations.length > 0).length,
    },
    ...(review.verdict && { semantic: review.verdict }),
  };
}
