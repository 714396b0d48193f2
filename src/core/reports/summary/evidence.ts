import { groupBy } from '../../base/group-by.js';
import { oneLine } from '../../base/text.js';
import { needsPerson } from '../../schema/values/check-result.js';
import type { Trial } from '../../state/model/trial.js';
import { checkReports } from '../../state/selectors/evidence.js';

/** A check of a tree that was accepted. `waived`: it raised a doubt, which a person or an examiner set aside. */
export interface CheckOutcome {
  readonly check: string;
  readonly status: 'passed' | 'waived' | 'not-applicable' | 'failed' | 'errored';
  readonly summary: string;
}

export function outcomesOf(trial: Trial | undefined): CheckOutcome[] {
  return (trial ? checkReports(trial) : []).map((report) => ({
    check: report.check,
    status: needsPerson(report) ? 'waived' : report.status,
    summary: oneLine(report.summary),
  }));
}

export const statusName = (status: CheckOutcome['status']): string => status.replace('not-applicable', 'did not apply');

/** For each check, how it went across the tasks, such as "11 passed, 1 waived". */
export function tallyChecks(outcomes: readonly CheckOutcome[]): { check: string; tally: string }[] {
  return [...groupBy(outcomes, ({ check }) => check)].map(([check, ofCheck]) => {
    const counts = [...groupBy(ofCheck, ({ status }) => status)];
    return { check, tally: counts.map(([status, { length }]) => `${length} ${statusName(status)}`).join(', ') };
  });
}
