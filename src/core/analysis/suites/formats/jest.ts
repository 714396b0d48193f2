import * as z from 'zod';
import { parseJson } from '../../../base/json.js';
import { type Reading, type Status, type TestResult, WHOLE_FILE } from '../report.js';

const Case = z.object({ ancestorTitles: z.array(z.string()), title: z.string(), status: z.string() });
const File = z.object({ name: z.string(), status: z.string(), assertionResults: z.array(Case) });
const Report = z.object({ testResults: z.array(File) });

const statusOf = (word: string): Status => (word === 'passed' || word === 'failed' ? word : 'skipped');

/** The JSON report of jest, which vitest writes too. */
export function parseJestReport(text: string): Reading {
  const report = parseJson(Report, text);
  if (!report) return { tests: [], stopped: 'the runner ended without writing its report' };
  return { tests: report.testResults.flatMap(testsOf) };
}

function testsOf({ name: file, status, assertionResults }: z.infer<typeof File>): TestResult[] {
  const tests = assertionResults.map((test) => ({
    file,
    name: [...test.ancestorTitles, test.title].filter(Boolean).join(' > '),
    status: statusOf(test.status),
  }));
  const failedOutsideTests = status === 'failed' && !tests.some((test) => test.status === 'failed');
  return failedOutsideTests ? [...tests, { file, name: WHOLE_FILE, status: 'failed' }] : tests;
}
