import type { TestResult } from './suites/report.js';

export interface Expectations {
  readonly failToPass: readonly string[];
  readonly passToPass: readonly string[];
}

interface Tally {
  readonly passed: number;
  readonly total: number;
}

export interface Score {
  readonly fixRate: number;
  readonly passToPassRegressed: boolean;
  readonly solved: boolean;
  readonly failToPass: Tally;
  readonly passToPass: Tally;
}

export interface FixtureResult extends Score {
  readonly id: string;
  readonly stack: string;
  readonly durationMs: number;
  /** Why the tests could not be run or read. Such a fixture is not solved. */
  readonly error?: string;
}

export interface Totals {
  readonly fixtures: number;
  readonly solved: number;
  readonly solveRate: number;
}

export interface Regression {
  readonly baselineSolveRate: number;
  readonly deltaPp: number;
  readonly failed: boolean;
}

/** Runners and people join the parts of a name differently. */
const spaced = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/::| > | › /g, ' ')
    .trim();

/**
 * A listed name matches tests exactly. Failing that, it matches those that contain it, and then those that it contains.
 */
function testsNamed(listed: string, tests: readonly TestResult[]): TestResult[] {
  const wanted = spaced(listed);
  const fullName = ({ file, name }: TestResult): string => spaced(`${file} ${name}`);
  const ways = [
    (test: TestResult) => spaced(test.name) === wanted || fullName(test) === wanted,
    (test: TestResult) => fullName(test).endsWith(` ${wanted}`),
    (test: TestResult) => fullName(test).includes(wanted),
    (test: TestResult) => wanted.includes(spaced(test.name)),
  ];
  return ways.map((isMeant) => tests.filter(isMeant)).find((found) => found.length > 0) ?? [];
}

function tally(names: readonly string[], tests: readonly TestResult[]): Tally {
  const passes = (name: string): boolean => {
    const meant = testsNamed(name, tests);
    return meant.length > 0 && meant.every(({ status }) => status === 'passed');
  };
  return { passed: names.filter(passes).length, total: names.length };
}

/** A regression voids the fix, and so does a run that reported no test. */
export function scoreFixture(expected: Expectations, tests: readonly TestResult[]): Score {
  const failToPass = tally(expected.failToPass, tests);
  const passToPass = tally(expected.passToPass, tests);
  const passToPassRegressed = passToPass.passed < passToPass.total;
  const fixed = failToPass.total === 0 ? 1 : failToPass.passed / failToPass.total;
  const fixRate = passToPassRegressed || tests.length === 0 ? 0 : fixed;
  return { fixRate, passToPassRegressed, solved: fixRate === 1, failToPass, passToPass };
}

export function totalsOf(results: readonly Score[]): Totals {
  const solved = results.filter((result) => result.solved).length;
  return { fixtures: results.length, solved, solveRate: solved / results.length };
}

export function regressionFrom(baselineSolveRate: number, solveRate: number, allowedPp: number): Regression {
  // Rounded, so that floating-point error cannot push a drop of exactly the allowance over it.
  const deltaPp = Number(((solveRate - baselineSolveRate) * 100).toFixed(6));
  return { baselineSolveRate, deltaPp, failed: -deltaPp > allowedPp };
}
