import type { Verdict } from '../../core/attempts/events.js';
import { describeFinding } from '../../core/checks/result.js';
import type { Trial } from '../../core/checks/state.js';
import { oneLine, showDuration } from '../../core/text.js';
import type { Cli } from '../cli.js';
import { indent, table } from './table.js';

export function renderTrial({ paint }: Cli, trial: Trial): string {
  const marks = {
    passed: paint.green('ok'),
    failed: paint.red('FAILED'),
    errored: paint.red('ERROR'),
    'not-applicable': paint.dim('n/a'),
  };
  const rows = trial.checks.flatMap(({ definition, reused }, place) => {
    const evidence = trial.evidence[place];
    if (!evidence) return [];
    const took = evidence.seq === reused ? 'reused' : showDuration(evidence.durationMs);
    return [[`  ${definition.kind}`, marks[evidence.result.status], took, oneLine(evidence.result.summary, 140)]];
  });
  const warnings = trial.evidence
    .flatMap((evidence) => (evidence?.result.status === 'passed' ? (evidence.result.findings ?? []) : []))
    .filter((finding) => finding.severity === 'warning')
    .map((finding) => indent(`warning: ${describeFinding(finding)}`));
  return [table(rows), ...warnings].join('\n');
}

/** DARE's `--verdict-json`. */
export function verdictJson({ action, attempt, saturated, reason, failure }: Verdict): object {
  return { action, attempt, saturated, reason, failureSignature: failure?.signature };
}
