import { groupBy } from '../../base/group-by.js';
import type { Finding, TestId } from '../../schema/values/check-result.js';
import type { Owners } from '../paths/owners.js';
import { isTestSide, roleOf } from '../paths/paths.js';
import { aboutLostTests, aboutTests } from './findings.js';
import {
  filesOf,
  idOf,
  isPerTest,
  outcomesIn,
  type SuiteReport,
  type TestResult,
  WHOLE_FILE,
  WHOLE_SUITE,
  withStatus,
} from './report.js';

/** The same tests, run on the source from before the work and on the source after it. */
export interface Contrast {
  readonly before: SuiteReport;
  readonly after: SuiteReport;
  readonly owners: Owners;
  /** The files that the work added or changed, and those of them that it added. */
  readonly touched: ReadonlySet<string>;
  readonly added: ReadonlySet<string>;
}

/** The task's tests that were red before the work and are green after it. */
export function turnedGreen({ before, after, owners, touched, added }: Contrast): TestId[] {
  const earlier = outcomesIn(before);
  const wasRed = (test: TestResult): boolean => {
    const outcome = earlier(test);
    // Tests inside a new source file, as Rust has them, did not exist without it.
    if (outcome === 'missing') return added.has(test.file) && roleOf(test.file) === 'source';
    return outcome === 'failed' || outcome === 'unreached';
  };
  const counts = ({ file }: TestId): boolean => {
    if (!isPerTest(after)) return true;
    return owners.declared ? owners.isOwn(file) : touched.has(file) || !owners.sibling(file);
  };
  const turned = withStatus(after, 'passed').filter((test) => counts(test) && wasRed(test));
  // When a new test does not compile on the old source, the old tests beside it only look red.
  const certain = turned.filter((test) => touched.has(test.file) || earlier(test) === 'failed');
  return (certain.length > 0 ? certain : turned).map(idOf);
}

/**
 * Whether tests that turned green before this submission count as its evidence. `changedEarlier` is what changed
 * between the task's becoming ready and its base. Source beyond that is new work, and a sibling's test says nothing of
 * it.
 */
export function mayBeInBase({ owners, touched }: Contrast, changedEarlier: ReadonlySet<string>): boolean {
  return owners.declared || [...touched].every((path) => roleOf(path) !== 'source' || changedEarlier.has(path));
}

/** Why no test shows the work, in one line. */
export function whyNoEvidence({ after, owners }: Contrast): string {
  const green = withStatus(after, 'passed');
  if (green.length === 0) return 'no test ran and passed, so nothing shows the work';
  if (!owners.declared || !isPerTest(after)) {
    return 'the tests were green before the work, so they are no evidence of it';
  }
  return green.some(({ file }) => owners.isOwn(file))
    ? "the task's tests were green before the work, so they are no evidence of it"
    : "none of the task's tests ran and passed";
}

const SWALLOWED = 'failed, though the test command exited with 0; make it pass';
const UNSTEADY = "is this task's evidence but is flaky; make it pass every time";
const SKIPPED = 'ran on the old source and is skipped on the new; it must run and pass';
const VANISHED = 'ran on the old source and does not run on the new; it must run and pass';

/** As doctests are, and Rust's tests in a file that was moved or deleted. To change these is to edit the source. */
function isInEditedSource({ file }: TestId, { owners, touched }: Contrast): boolean {
  return touched.has(file) && roleOf(file) === 'source' && !owners.isOwn(file);
}

/**
 * A test also goes with the source if it was made from it: one for each entry of a table, or each example of a page. It
 * was then green, and the rest of its file still runs.
 */
function mayHaveBeenRemoved(test: TestResult, contrast: Contrast): boolean {
  const { after, owners, touched } = contrast;
  if (after.stopped || owners.isOwn(test.file)) return false;
  if (touched.has(test.file) && !isTestSide(test.file)) return true;
  const othersRun = withStatus(after, 'passed').some(({ file, name }) => file === test.file && name !== WHOLE_FILE);
  return test.status === 'passed' && othersRun;
}

/** What the change of source did to the run, other than turning tests green. */
export function runFindings(contrast: Contrast): Finding[] {
  const { before, after, owners } = contrast;
  const earlier = outcomesIn(before);
  const later = outcomesIn(after);
  const isOurs = ({ file }: TestId): boolean => !owners.sibling(file);
  const ran = withStatus(before, 'passed', 'failed').filter(isOurs);
  // Where the command failed too, the test gate has found that the base has these failures.
  const red = withStatus(after, 'failed').filter(
    (test) => (isOurs(test) && after.exitCode === 0) || earlier(test) === 'passed',
  );
  const unsteady = withStatus(after, 'flaky').filter(({ file }) => owners.isOwn(file));
  const skipped = ran.filter((test) => later(test) === 'skipped');
  const findings = [
    ...aboutTests(red, 'failure-swallowed', 'error', SWALLOWED),
    ...aboutTests(unsteady, 'flaky', 'error', UNSTEADY),
    ...aboutLostTests(skipped, 'test-skipped', SKIPPED, (test) => isInEditedSource(test, contrast)),
    ...aboutLostTests(vanished(ran, after), 'test-missing', VANISHED, (test) => mayHaveBeenRemoved(test, contrast)),
  ];
  // Some suites always stop early, for example when there is no database.
  const leftAsBefore = after.stopped === before.stopped && after.exitCode === before.exitCode;
  if (after.stopped && !leftAsBefore) {
    const message = `the tests did not run to their end: ${after.stopped}`;
    findings.unshift({ rule: 'early-exit', severity: 'error', message });
  }
  return findings;
}

/** Tests may take their names from data, so one that is gone counts only if its file has fewer tests than it had. */
export function vanished(earlier: readonly TestResult[], later: SuiteReport): TestResult[] {
  const outcome = outcomesIn(later);
  const laterByFile = groupBy(withStatus(later, 'passed', 'failed', 'flaky'), ({ file }) => file);
  return [...groupBy(earlier, ({ file }) => file)].flatMap(([file, tests]) => {
    const named = (laterByFile.get(file) ?? []).filter(({ name }) => name !== WHOLE_FILE);
    return named.length < tests.length ? tests.filter((test) => outcome(test) === 'missing') : [];
  });
}

/** The task's own tests that are green but prove nothing, since they were green before too. */
export function alreadyGreenNotes({ before, after, owners }: Contrast): Finding[] {
  const earlier = outcomesIn(before);
  const idle = withStatus(after, 'passed').filter((test) => owners.isOwn(test.file) && earlier(test) === 'passed');
  return aboutTests(idle, 'already-green', 'note', 'passed before the work too, and does not count as evidence');
}

/** What `--baseline` freezes: the task's red tests, or without any declared, the new red tests or else all of them. */
export function redTests(
  report: SuiteReport,
  owners: Owners,
  files: readonly string[],
  touched: ReadonlySet<string>,
): TestId[] {
  if (!isPerTest(report)) return report.exitCode === 0 ? [] : [WHOLE_SUITE];
  const isWanted = (file: string): boolean => (owners.declared ? owners.isOwn(file) : touched.has(file));
  const heard = filesOf(report.tests);
  const brokeOff = report.stopped !== undefined && report.exitCode !== 0;
  const unreached = files.filter((file) => brokeOff && roleOf(file) === 'test' && !heard.has(file));
  const red = [...withStatus(report, 'failed').map(idOf), ...unreached.map((file) => ({ file, name: WHOLE_FILE }))];
  const wanted = red.filter(({ file }) => isWanted(file));
  if (owners.declared || wanted.length > 0) return wanted;
  return red.length === 0 && brokeOff ? [WHOLE_SUITE] : red;
}

/** `report` is the run of the frozen tests on the new source. */
export function frozenFindings(frozen: readonly TestId[], report: SuiteReport): Finding[] {
  const outcome = outcomesIn(report);
  // A helper that was frozen as unreached has no result of its own once its package builds.
  const isOptional = (test: TestId): boolean => test.name === WHOLE_FILE && outcome(test) === 'missing';
  const anyGreen = frozen.some((test) => outcome(test) === 'passed');
  const notGreen = frozen.filter((test) => outcome(test) !== 'passed' && !(anyGreen && isOptional(test)));
  const says = 'was frozen by --baseline and, as it was written then, does not pass on the new source';
  return aboutTests(notGreen, 'frozen-test-red', 'error', says);
}
