import { oneLine } from '../../base/text.js';
import type { TestId } from '../../schema/values/check-result.js';
import type { SourceFile } from '../source/files/file.js';
import { outlineOf } from '../source/tests/follow.js';
import { idOf, quoteNames, type SuiteReport, type TestResult, WHOLE_FILE, withStatus } from './report.js';

/** What became of one test file on one tree. */
export type FileOutcome =
  | { readonly is: 'passed' | 'failed'; readonly tests: readonly TestId[] }
  /** `why` is a clause about the file, such as "does not load". */
  | { readonly is: 'unusable'; readonly why: string };

export const unusable = (why: string): FileOutcome => ({ is: 'unusable', why });

export const NOT_RUN = unusable("has no test that the project's runner runs");
const NOT_LOADED = unusable('does not load or compile');
export const HANGS = unusable('does not finish in time');

/** A test as the file's source has it. */
export interface DeclaredTest {
  readonly title: string;
  readonly isGroup: boolean;
  readonly isSkipped: boolean;
}

const SKIPS_BY_CONDITION =
  /\b(?:skip_?(?:if|unless)|runIf|importorskip|Skip(?:f|Now|Test)?|markTestSkipped|skip)\s*[(:]/i;

/** A test that the file skips under some condition, such as the platform, counts as skipped. */
export function declaredIn(source: SourceFile): DeclaredTest[] {
  const maySkip = SKIPS_BY_CONDITION.test(source.text);
  return outlineOf(source, []).tests.map(({ title, isGroup, isSkipped, facts }) => ({
    title,
    isGroup,
    isSkipped: isSkipped || (maySkip && facts.length > 0 && facts.every(({ silence }) => silence === 'conditional')),
  }));
}

export interface FileFacts {
  readonly report: SuiteReport;
  readonly output: string;
  readonly path: string;
  readonly declared: readonly DeclaredTest[];
}

/** How runners say that they gave up waiting for a test, which they then report as a failure. */
const RUNNER_TIMEOUT =
  /(?:test|hook) timed out (?:in|after) \d|Exceeded timeout of \d|Timeout of \d+ms exceeded|Failed: Timeout \(?>|Promise resolution is still pending|Promise returned by test never resolved|Test timeout exceeded/i;
const MISSING_FIXTURE = /^E +fixture '.*' not found/m;
/** How interpreters and compilers say that a file is no program, or needs something that is not there. */
const LOAD_ERROR =
  /\b(?:Syntax|Indentation|Import|ModuleNotFound|Reference|Name|Load)Error\b|Cannot find (?:module|package)|(?:syntax|parse|compilation) error|: (?:command )?not found$|:\d+(?::\d+)?: (?:fatal )?error\b|\berror (?:TS|CS)\d/im;

const timedOut = ({ exitCode, stopped }: SuiteReport): boolean => exitCode === 124 && stopped !== undefined;
const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();

function resultsFor({ title }: DeclaredTest, results: readonly TestResult[]): TestResult[] {
  return results.filter(({ name }) => lettersOf(name).includes(lettersOf(title)));
}

/** Tests that something other than the file itself has skipped. */
function skippedFromOutside(results: readonly TestResult[], declared: readonly DeclaredTest[]): TestResult[] {
  const meant = new Set(declared.filter(({ isSkipped }) => isSkipped).flatMap((test) => resultsFor(test, results)));
  return results.filter((result) => result.status === 'skipped' && !meant.has(result));
}

/** A filter may leave a test out without a word. Titles that are made from data cannot be looked for. */
function leftOut(results: readonly TestResult[], declared: readonly DeclaredTest[]): DeclaredTest | undefined {
  const hasFixedTitle = ({ title }: DeclaredTest): boolean => /^[\p{L}\p{N}_ ,.'-]+$/u.test(title);
  const expected = declared.filter((test) => !test.isGroup && !test.isSkipped && hasFixedTitle(test));
  return expected.find((test) => resultsFor(test, results).length === 0);
}

export function outcomeByTests({ report, output, path, declared }: FileFacts): FileOutcome {
  if (timedOut(report)) return HANGS;
  const own = report.tests.filter(({ file }) => file === path);
  const tests = own.filter(({ name }) => name !== WHOLE_FILE);
  const whole = own.find(({ name }) => name === WHOLE_FILE);
  // To `node --test` a file of bare assertions is one test.
  const isScript = whole !== undefined && tests.length === 0 && declared.length === 0 && path.endsWith('js');
  if (isScript && whole.status === 'passed') return { is: 'passed', tests: [idOf(whole)] };
  const failed = withStatus({ tests }, 'failed').map(idOf);
  const hasTrouble = failed.length > 0 || whole?.status === 'failed' || report.stopped !== undefined;
  if (hasTrouble && RUNNER_TIMEOUT.test(output)) return HANGS;
  if (whole?.status === 'failed' || failed.length > 0) {
    const isAssertion = isScript && report.runners.includes('node:test') && output.includes('AssertionError');
    if (isAssertion) return { is: 'failed', tests: [idOf(whole)] };
    if (whole?.status === 'failed' || MISSING_FIXTURE.test(output)) return NOT_LOADED;
  }
  if (withStatus({ tests }, 'flaky').length > 0) return unusable('is flaky');
  // Even beside a failure, since no later attempt could pass such a file.
  const skipped = skippedFromOutside(own, declared);
  if (skipped.length > 0) return unusable(`is skipped in ${quoteNames(skipped)}`);
  if (failed.length > 0) return { is: 'failed', tests: failed };

  if (report.stopped) return unusable(`does not load, or does not run to its end: ${report.stopped}`);
  const passed = withStatus({ tests }, 'passed').map(idOf);
  if (passed.length === 0) return NOT_RUN;
  const absent = leftOut(tests, declared);
  return absent ? unusable(`has a test that is left out: "${oneLine(absent.title)}"`) : { is: 'passed', tests: passed };
}

/** For a command that gives no result for each test. */
export function outcomeByExitCode({ report, output, path }: FileFacts): FileOutcome {
  const tests = [{ file: path, name: WHOLE_FILE }];
  if (report.exitCode === 0) return { is: 'passed', tests };
  if (timedOut(report) || RUNNER_TIMEOUT.test(output)) return HANGS;
  const wasStarted = report.exitCode !== 126 && report.exitCode !== 127 && !report.stopped;
  return wasStarted && !LOAD_ERROR.test(output) ? { is: 'failed', tests } : NOT_LOADED;
}
