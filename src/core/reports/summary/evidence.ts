import { groupBy } from '../../base/group-by.js';
import { oneLine, plural } from '../../base/text.js';
import { isKnownFailure } from '../../schema/values/base-failures.js';
import {
  type CheckResult,
  type Finding,
  isBlocking,
  isSameFinding,
  needsPerson,
} from '../../schema/values/check-result.js';
import type { DoubtRuling } from '../../schema/values/examination.js';
import type { Trial } from '../../state/model/trial.js';
import { checkReports } from '../../state/selectors/evidence.js';
import type { ExaminationReport } from '../views/examination.js';

export interface CheckOutcome {
  readonly check: string;
  /** A check that raised a doubt is `waived` by a person, `ruled` justified by the examiner, or `known` from the base. */
  readonly status: CheckResult['status'] | 'waived' | 'ruled' | 'known';
  readonly summary: string;
}

/** For a check of a tree that was accepted. */
export function settledStatus(result: CheckResult, rulings: readonly DoubtRuling[]): CheckOutcome['status'] {
  if (!needsPerson(result)) return result.status;
  const doubts = result.findings?.filter(isBlocking) ?? [];
  if (doubts.some(isKnownFailure)) return 'known';
  const isRuled = (finding: Finding): boolean => rulings.some(({ doubt }) => isSameFinding(doubt, finding));
  return doubts.every(isRuled) ? 'ruled' : 'waived';
}

/** `rulings` is absent if the tree was not accepted, so that its doubts stand. */
export function outcomesOf(trial: Trial | undefined, rulings: readonly DoubtRuling[] | undefined): CheckOutcome[] {
  return (trial ? checkReports(trial) : []).map((report) => ({
    check: report.check,
    status: rulings ? settledStatus(report, rulings) : report.status,
    summary: oneLine(report.summary),
  }));
}

const STATUS_NAMES: Partial<Record<CheckOutcome['status'], string>> = {
  'not-applicable': 'did not apply',
  ruled: 'ruled justified',
  known: 'red as on the base',
};

export const statusName = (status: CheckOutcome['status']): string => STATUS_NAMES[status] ?? status;

/** For each check, how it went across the tasks, such as "11 passed, 1 waived". */
export function tallyChecks(outcomes: readonly CheckOutcome[]): { check: string; tally: string }[] {
  return [...groupBy(outcomes, ({ check }) => check)].map(([check, ofCheck]) => {
    const counts = [...groupBy(ofCheck, ({ status }) => status)];
    return { check, tally: counts.map(([status, { length }]) => `${length} ${statusName(status)}`).join(', ') };
  });
}

export function describeExaminations(
  tasks: readonly { status: string; examination?: ExaminationReport }[],
): string | undefined {
  const done = tasks.filter(({ status }) => status === 'DONE');
  const accepted = done.filter(({ examination }) => examination?.outcome === 'accepted').length;
  const tests = done.flatMap(({ examination }) => examination?.counterexamples ?? []).length;
  const caught =
    tests > 0 ? ` It first sent work back with ${plural(tests, 'failing test')}, which passed on landing.` : '';
  return accepted > 0 ? `The examiner accepted ${accepted} of ${plural(done.length, 'task')}.${caught}` : undefined;
}
