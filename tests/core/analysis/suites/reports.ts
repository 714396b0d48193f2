import type { Status, SuiteReport, TestResult } from '../../../../src/core/analysis/suites/report.js';
import type { Finding } from '../../../../src/core/schema/values/check-result.js';

const STATUSES: Record<string, Status> = { '+': 'passed', '-': 'failed', '?': 'skipped', '~': 'flaky' };

/** `+a.test.js:adds -b.test.js` has a test that passed and a file that failed as a whole. `?` is skipped, `~` flaky. */
export function results(text: string): TestResult[] {
  return (text.match(/\S+/g) ?? []).map((word) => {
    const [file = '', name = '(whole file)'] = word.slice(1).split(':');
    return { file, name, status: STATUSES[word.charAt(0)] as Status };
  });
}

/** It exits with 1 if a test failed. */
export function run(text: string, more: Partial<SuiteReport> = {}): SuiteReport {
  const tests = results(text);
  const exitCode = Number(tests.some(({ status }) => status === 'failed'));
  return { command: ['test'], runners: ['vitest'], exitCode, tests, log: 'log', ...more } as SuiteReport;
}

/** A run of which only the exit code is known. */
export const bare = (exitCode: number) => run('', { runners: [], exitCode });

export const BROKE = { stopped: 'it broke', exitCode: 1 };

export const said = (findings: readonly Finding[]) =>
  findings.map(
    ({ severity, rule, file, line, message }) =>
      `${severity} ${rule} ${file ?? '-'}${line ? `:${line}` : ''} ${message}`,
  );
