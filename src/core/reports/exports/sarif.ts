import type { Finding } from '../../schema/values/check-result.js';
import type { CheckReport } from '../../state/selectors/evidence.js';

const LEVELS: Readonly<Record<Finding['severity'], string>> = {
  error: 'error',
  suspect: 'error',
  warning: 'warning',
  note: 'note',
};

/** A check that failed without naming a place still gets a result, or the file would read as clean. */
function findingsOf({ status, summary, output, findings = [] }: CheckReport): Finding[] {
  const isExplained = findings.some(({ severity }) => LEVELS[severity] === 'error');
  if (status === 'passed' || status === 'not-applicable' || isExplained) return findings;
  return [{ rule: status, severity: 'error', message: output ? `${summary}\n${output}` : summary }, ...findings];
}

/** SARIF 2.1.0. `prefix` is the project's folder in the repository, from whose top code hosts read the paths. */
export function toSarif(checks: readonly CheckReport[], prefix: string): object {
  const results = checks.flatMap((report) =>
    findingsOf(report).map(({ rule, severity, message, file, line }) => {
      const uri = `${prefix}${file ?? ''}`.split('/').map(encodeURIComponent).join('/') || '.';
      const physicalLocation = { artifactLocation: { uri }, region: line && { startLine: line } };
      return {
        ruleId: `${report.check}/${rule}`,
        level: LEVELS[severity],
        message: { text: message },
        locations: [{ physicalLocation }],
      };
    }),
  );
  const rules = [...new Set(results.map(({ ruleId }) => ruleId))].map((id) => ({ id }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver: { name: 'alembic', rules } }, results }],
  };
}
