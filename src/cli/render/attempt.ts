import { oneLine, showDuration } from '../../core/base/text.js';
import { examinationLines } from '../../core/reports/views/examination.js';
import type { Verdict } from '../../core/schema/events/attempts.js';
import { describeFinding, needsPerson } from '../../core/schema/values/check-result.js';
import { checkName } from '../../core/schema/values/gates.js';
import type { Task } from '../../core/state/model/task.js';
import type { Trial } from '../../core/state/model/trial.js';
import type { Cli } from '../context/cli.js';
import { indent, table } from './table.js';

export function renderTrial({ paint }: Cli, trial: Trial, task: Task): string {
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
    const isSettled = needsPerson(evidence.result) && task.status === 'DONE';
    const mark = isSettled ? paint.yellow('settled') : marks[evidence.result.status];
    return [[`  ${checkName(definition)}`, mark, took, oneLine(evidence.result.summary, 140)]];
  });
  const warnings = trial.evidence
    .flatMap((evidence) => (evidence?.result.status === 'passed' ? (evidence.result.findings ?? []) : []))
    .filter((finding) => finding.severity === 'warning')
    .map((finding) => indent(`warning: ${describeFinding(finding)}`));
  return [table(rows), ...warnings, ...examinationLines(task).map(indent)].join('\n');
}

/** DARE's `--verdict-json`. */
export function verdictJson({ action, attempt, saturated, reason, failure }: Verdict): object {
  return { action, attempt, saturated, reason, failureSignature: failure?.signature };
}
