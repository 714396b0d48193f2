import { folderOf } from '../../base/paths.js';
import { listSome } from '../../base/text.js';
import { knownFailure } from '../../schema/values/base-failures.js';
import type { Finding, TestId } from '../../schema/values/check-result.js';
import type { Owners } from '../paths/owners.js';
import { isTestSide, roleOf } from '../paths/paths.js';
import type { SuiteReport, TestResult } from './report.js';
import { describeTest, filesOf, isPerTest, keyOf, WHOLE_FILE, withStatus } from './report.js';
/** Whether every test has a result of its own, so that a new failure would show beside an old one. */
export function showsEveryFailure(report: SuiteReport): boolean {
  const someRan = report.tests.some(({ name, status }) => name !== WHOLE_FILE || status !== 'failed');
  return isPerTest(report) && !report.stopped && someRan;
}

/** The failed tests, apart from those of other unfinished tasks. */
export function unownedFailures(report: SuiteReport, owners: Owners): TestResult[] {
  return withStatus(report, 'failed').filter(({ file }) => !owners.sibling(file));
}

/** Those of the tests that fail on the base too. `oldPaths` follows a file that was renamed. */
export function redOnBase(
  tests: readonly TestId[],
  base: SuiteReport,
  oldPaths: ReadonlyMap<string, string>,
): TestId[] {
  const red = new Set(withStatus(base, 'failed').map(keyOf));
  return tests.filter(({ file, name }) => red.has(keyOf({ file: oldPaths.get(file) ?? file, name })));
}

const MANIFEST = /\/(?:package\.json|pyproject\.toml|go\.mod|Cargo\.toml|composer\.json)$/;

/** Yarn, Lerna and Turbo stop at the first package that fails. A known failure then hides the packages after it. */
export function unreachedPackages(
  report: SuiteReport,
  files: readonly string[],
  changed: readonly string[],
): Finding[] {
  const code = changed.filter((path) => roleOf(path) !== 'other');
  const tests = files.filter((path) => roleOf(path) === 'test');
  const heard = [...filesOf(report.tests)];
  const packages = new Set(files.filter((path) => MANIFEST.test(path) && !isTestSide(path)).map(folderOf));
  return [...packages].flatMap((folder): Finding[] => {
    const isInside = (path: string): boolean => path.startsWith(folder);
    if (!code.some(isInside) || !tests.some(isInside) || heard.some(isInside)) return [];
    const message = `the work changes ${folder}, and none of the tests there ran: the test command may stop at the known failure`;
    return [{ rule: 'tests-not-reached', severity: 'suspect', message }];
  });
}

const NAMED_TESTS = 20;

/** Each file is named once, before the first of its tests. */
export function knownTests(report: SuiteReport, tests: readonly TestId[]): Finding {
  const sorted = tests.toSorted((one, other) => (describeTest(one) < describeTest(other) ? -1 : 1));
  const names = sorted.map((test, place) => (test.file === sorted[place - 1]?.file ? test.name : describeTest(test)));
  return knownFailure(report.command, listSome(names, NAMED_TESTS));
}

/** Whether two runs broke off for one reason, with the same tests red. */
export function stopsAlike(report: SuiteReport, base: SuiteReport): boolean {
  const red = (run: SuiteReport): string => withStatus(run, 'failed').map(keyOf).sort().join();
  return report.stopped !== undefined && report.stopped === base.stopped && red(report) === red(base);
}
