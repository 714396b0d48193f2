import { oneLine, plural } from '../../base/text.js';
import type { CheckOf } from '../../schema/values/check-definition.js';
import { type CheckResult, fromFindings, type TestId } from '../../schema/values/check-result.js';
import type { FileOutcome } from './file-outcome.js';
import { keyOf, quoteNames } from './report.js';

export type Shown = Pick<CheckResult, 'output' | 'log' | 'command' | 'exitCode'>;

export interface FileRun {
  readonly outcome: FileOutcome;
  readonly shown: Shown;
}

export function discarded(subject: string, why: string, shown: Shown = {}): CheckResult {
  return { status: 'not-applicable', summary: oneLine(`${subject} does not count: it ${why}`, 400), ...shown };
}

/** Why a first run on the submitted tree does not support an objection. */
export function whyNotFailing(outcome: FileOutcome): string | undefined {
  if (outcome.is === 'unusable') return outcome.why;
  return outcome.is === 'passed' ? 'passes on the submitted change' : undefined;
}

export function whyNotExisting(onBase: FileOutcome): string | undefined {
  if (onBase.is === 'passed') return undefined;
  return `is said to test existing behaviour, but on the base it ${onBase.is === 'unusable' ? onBase.why : 'fails'}`;
}

/** The same tests must fail both times. One that flakes would stop every later attempt at random. */
export function confirmation(path: string, first: FileRun, second: FileRun): CheckResult {
  const failing = ({ outcome }: FileRun): readonly TestId[] => (outcome.is === 'failed' ? outcome.tests : []);
  const keys = (run: FileRun): string => failing(run).map(keyOf).toSorted().join('\n');
  if (keys(first) !== keys(second)) return discarded(path, 'is flaky: a second run gave another result', second.shown);
  const tests = [...failing(first)];
  return {
    status: 'passed',
    summary: oneLine(`${path}: ${quoteNames(tests)} failed twice`, 400),
    tests,
    ...first.shown,
  };
}

export function standingResult(check: CheckOf<'counterexample'>, { outcome, shown }: FileRun): CheckResult {
  const file = check.file.path;
  if (outcome.is === 'passed') {
    const summary = `${file}: ${plural(outcome.tests.length, 'test')} passed`;
    return { status: 'passed', summary, tests: [...outcome.tests], log: shown.log };
  }
  const problem = outcome.is === 'unusable' ? outcome.why : `fails in ${quoteNames(outcome.tests)}`;
  const about = `the examiner's test for "${oneLine(check.requirement)}" ${problem}`;
  const finding = check.disputed
    ? ({ rule: 'disputed', severity: 'suspect', file, message: `${about}, and the builder disputes it` } as const)
    : ({
        rule: 'counterexample',
        severity: 'error',
        file,
        message: `${about}; change the code so that it passes`,
      } as const);
  return { ...fromFindings([finding], ''), ...shown, tests: outcome.is === 'failed' ? [...outcome.tests] : undefined };
}
