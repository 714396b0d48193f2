import {
  type Grading,
  type Inspection,
  type Remark,
  type RiskTier,
  Severity,
} from '../../schema/events/coordinated.js';

const TRIVIAL_LINES = 10;
const LITE_LINES = 100;
const MAX_FILES = 20;

export function assessRiskTier({ lines, files, sensitivePaths }: Inspection): RiskTier {
  if (sensitivePaths.length > 0 || files > MAX_FILES || lines > LITE_LINES) return 'full';
  return lines > TRIVIAL_LINES ? 'lite' : 'trivial';
}

const rankOf = ({ severity }: Remark): number => Severity.options.indexOf(severity);

export const worstFirst = (findings: readonly Remark[]): Remark[] => findings.toSorted((a, b) => rankOf(a) - rankOf(b));

const gist = (message: string): string =>
  message
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** The same words about the same place are one finding, with the worst severity reported for it. */
function dedupeFindings(findings: readonly Remark[]): Remark[] {
  const distinct = new Map<string, Remark>();
  for (const finding of worstFirst(findings)) {
    const key = JSON.stringify([finding.file, finding.line, gist(finding.message)]);
    const first = distinct.get(key) ?? finding;
    distinct.set(key, { ...first, sources: [...new Set([...first.sources, ...finding.sources])] });
  }
  return [...distinct.values()];
}

const GRADES: Readonly<Record<Severity | 'none', Omit<Grading, 'findings'>>> = {
  none: { grade: 'PERFECT', verdict: 'pass' },
  suggestion: { grade: 'VERIFIED', verdict: 'pass' },
  warning: { grade: 'PARTIAL', verdict: 'needs-review' },
  critical: { grade: 'FAILED', verdict: 'fail' },
};

/** The worst finding sets the grade. */
export function grade(all: readonly Remark[]): Grading {
  const findings = dedupeFindings(all);
  return { ...GRADES[findings[0]?.severity ?? 'none'], findings };
}
