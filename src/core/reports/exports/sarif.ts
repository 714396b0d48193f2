import type { Finding } from '../../schema/values/check-result.js';
import type { Task } from '../../state/model/task.js';
import type { CheckReport } from '../../state/selectors/evidence.js';
import { sarifRule } from './sarif-rules.js';

const LEVELS: Readonly<Record<Finding['severity'], string>> = {
  error: 'error',
  suspect: 'error',
  warning: 'warning',
  note: 'note',
};

type Result = Pick<CheckReport, 'check' | 'status' | 'summary' | 'output' | 'findings'>;

/** The checks' results as the verdict left them: a doubt that was settled is a note, and the examiner may object. */
export function resultsOf({ status, verdict }: Task, checks: readonly Result[]): Result[] {
  if (status === 'DONE') {
    const settled = (finding: Finding): Finding =>
      finding.severity === 'suspect' ? { ...finding, severity: 'note' } : finding;
    return checks.map((result) => ({ ...result, status: 'passed', findings: result.findings?.map(settled) }));
  }
  const failure = verdict?.failure;
  const isListed = !failure || checks.some(({ check }) => check === failure.check);
  return isListed ? [...checks] : [...checks, { ...failure, status: 'failed' }];
}

/** A check that failed without naming a place still gets a result, or the file would read as clean. */
function findingsOf({ status, summary, output, findings = [] }: Result): Finding[] {
  const isExplained = findings.some(({ severity }) => LEVELS[severity] === 'error');
  if (status === 'passed' || status === 'not-applicable' || isExplained) return findings;
  return [{ rule: status, severity: 'error', message: output ? `${summary}\n${output}` : summary }, ...findings];
}

/** A file that the change adds or edits, with the first line that its diff shows. */
export interface ChangedFile {
  readonly file: string;
  readonly line: number;
}

/** A pull request shows only results on a line of its diff, so one without a line goes to the start of the change. */
function placed(finding: Finding, changed: readonly ChangedFile[]): Finding {
  const own = changed.find(({ file }) => file === finding.file);
  if (finding.line !== undefined && finding.file !== undefined) return finding;
  const place = own ?? changed[0];
  if (!place) return finding;
  const about = own ? '' : `${finding.file ?? 'The whole change'}: `;
  return { ...finding, ...place, message: `${about}${finding.message}` };
}

/** SARIF 2.1.0. `prefix` is the project's folder in the repository, from whose top code hosts read the paths. */
export function toSarif(checks: readonly Result[], prefix: string, changed: readonly ChangedFile[]): object {
  const found = checks.flatMap((report) =>
    findingsOf(report).map((finding) => ({ check: report.check, ...placed(finding, changed) })),
  );
  const results = found.map(({ check, rule, severity, message, file, line = 1 }) => {
    const uri = `${prefix}${file ?? ''}`.split('/').map(encodeURIComponent).join('/') || '.';
    return {
      ruleId: `${check}/${rule}`,
      level: LEVELS[severity],
      message: { text: message },
      locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
    };
  });
  const rules = [...new Map(found.map(({ check, rule }) => [`${check}/${rule}`, sarifRule(check, rule)])).values()];
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'alembic', rules } }, results }],
  };
}
