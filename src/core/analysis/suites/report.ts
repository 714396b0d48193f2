import * as z from 'zod';
import { Argv, BlobId } from '../../base/primitives.js';
import { listSome } from '../../base/text.js';
import { TestId } from '../../schema/values/check-result.js';

/** Stands for a file that did not load, or that ran without declaring tests. */
export const WHOLE_FILE = '(whole file)';
/** Stands for every test of a runner that gives only an exit code. */
export const WHOLE_SUITE: TestId = { file: '', name: '(whole suite)' };

/** `flaky` is a test that both failed and passed on the same tree. */
export const TestResult = TestId.extend({ status: z.enum(['passed', 'failed', 'skipped', 'flaky']) });
export type TestResult = z.infer<typeof TestResult>;
export type Status = TestResult['status'];

/** A runner's report of one run. */
export interface Reading {
  readonly tests: readonly TestResult[];
  /** Why some tests have no result, as a clause. */
  readonly stopped?: string;
}

/** One run of the test command on one tree. */
export const SuiteReport = z.strictObject({
  command: Argv,
  /** Empty if no runner reported test by test. */
  runners: z.array(z.string()),
  exitCode: z.int(),
  tests: z.array(TestResult),
  stopped: z.string().optional(),
  log: BlobId,
});
export type SuiteReport = z.infer<typeof SuiteReport>;

export const keyOf = ({ file, name }: TestId): string => `${file}\0${name}`;
export const idOf = ({ file, name }: TestId): TestId => ({ file, name });
export const isPerTest = (report: SuiteReport): boolean => report.runners.length > 0;

export function withStatus(report: Reading, ...statuses: Status[]): TestResult[] {
  return report.tests.filter(({ status }) => statuses.includes(status));
}

/** The command fails though no test that we can see does, as when coverage is below a threshold. */
export function failsOnlyLimit(report: SuiteReport): boolean {
  return (
    report.exitCode !== 0 && (!isPerTest(report) || (!report.stopped && withStatus(report, 'failed').length === 0))
  );
}

export function filesOf(tests: readonly TestId[]): Set<string> {
  return new Set(tests.map(({ file }) => file));
}

/** Runners allow two tests of one name. The later ones are numbered, so that every id is one test. */
export function numberRepeats(tests: readonly TestResult[]): TestResult[] {
  const seen = new Map<string, number>();
  return tests.map((test) => {
    const count = (seen.get(keyOf(test)) ?? 0) + 1;
    seen.set(keyOf(test), count);
    return count === 1 ? test : { ...test, name: `${test.name} #${count}` };
  });
}

/** `unreached` is a test that never started because its file, or the whole run, failed first. */
export type Outcome = Status | 'unreached' | 'missing';

/** Answers for any test, including those that the report does not list. */
export function outcomesIn(report: SuiteReport): (test: TestId) => Outcome {
  const statuses = new Map(report.tests.map((test) => [keyOf(test), test.status]));
  const filesWithPasses = filesOf(withStatus(report, 'passed'));
  const filesWithFailures = filesOf(withStatus(report, 'failed'));
  const brokeOff = report.exitCode !== 0 && (report.stopped !== undefined || !isPerTest(report));
  return (test) => {
    const status = statuses.get(keyOf(test));
    if (status) return status;
    if (test.name === WHOLE_SUITE.name) {
      if (filesWithFailures.size > 0 || report.exitCode !== 0) return 'failed';
      return filesWithPasses.size > 0 ? 'passed' : 'missing';
    }
    if (test.name === WHOLE_FILE && filesWithFailures.has(test.file)) return 'failed';
    if (test.name === WHOLE_FILE && filesWithPasses.has(test.file)) return 'passed';
    const fileFailed = statuses.get(keyOf({ file: test.file, name: WHOLE_FILE })) === 'failed';
    return fileFailed || brokeOff ? 'unreached' : 'missing';
  };
}

/** The second run of a tree, with the tests that flipped between the two marked as flaky. */
export function withFlips(first: SuiteReport, second: SuiteReport): SuiteReport {
  const earlier = outcomesIn(first);
  const flipped = (test: TestResult): boolean => {
    const before = earlier(test);
    if (test.status === 'failed') return before === 'passed';
    return test.status === 'passed' && (before === 'failed' || before === 'unreached');
  };
  return { ...second, tests: second.tests.map((test) => (flipped(test) ? { ...test, status: 'flaky' } : test)) };
}

export function describeTest({ file, name }: TestId): string {
  return file ? `${file} > ${name}` : name;
}

export function describeTests(tests: readonly TestId[]): string {
  return listSome(tests.map(describeTest));
}

/** For a finding that already names the file. */
export function quoteNames(tests: readonly TestId[]): string {
  return listSome(tests.map(({ name }) => (name === WHOLE_FILE || name === WHOLE_SUITE.name ? name : `"${name}"`)));
}
