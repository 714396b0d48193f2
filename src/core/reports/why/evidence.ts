import { oneLine, shortId } from '../../base/text.js';
import type { Failure } from '../../schema/events/attempts.js';
import { describeFinding, needsPerson } from '../../schema/values/check-result.js';
import type { DoubtRuling } from '../../schema/values/examination.js';
import type { Trial } from '../../state/model/trial.js';
import { checkReports } from '../../state/selectors/evidence.js';
import { settledStatus, statusName } from '../summary/evidence.js';

const SHOWN_FINDINGS = 5;
const SHOWN_OUTPUT_LINES = 10;

export function evidenceLines(trial: Trial, rulings: readonly DoubtRuling[] = []): string[] {
  const checks = checkReports(trial).map((report) => {
    const status = `${needsPerson(report) ? 'was ' : ''}${statusName(settledStatus(report, rulings))}`;
    return `  ${report.check} ${status} (line ${report.seq}): ${oneLine(report.summary)}`;
  });
  return [
    `The evidence is for tree ${shortId(trial.subject.tree)}${trial.clean ? ', in a fresh copy' : ''}:`,
    ...checks,
  ];
}

export function failureLines(attempt: number, { check, summary, findings = [], output }: Failure): string[] {
  const details = findings.map(describeFinding).filter((finding) => finding !== summary);
  const printed = output ? output.trimEnd().split('\n').slice(-SHOWN_OUTPUT_LINES) : [];
  return [
    `Attempt ${attempt} failed at ${check}: ${oneLine(summary, 400)}`,
    ...details.slice(0, SHOWN_FINDINGS).map((finding) => `  - ${oneLine(finding, 400)}`),
    ...printed.map((line) => `  | ${line}`),
  ];
}

export const UNVERIFIED = {
  imported: 'It is unverified: it was imported as finished, and no check has run on it here.',
  'no-verify': 'It is unverified: --no-verify left out the Verification Core.',
  'no-formal': 'It is unverified: --no-formal left out the formal gate.',
} as const;
