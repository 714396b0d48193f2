import { describe, expect, it } from 'vitest';
import { findingsOf, reportOf } from '../../../../../src/core/analysis/source/review/report.js';
import { readVerdict, verdictFindings } from '../../../../../src/core/analysis/source/review/verdict.js';
import { assessmentOf } from './review.js';

describe("a review's report", () => {
  const FILES = { 'a.js': '// HACK\n  // TODO  \n// XXX', 'a.test.js': 'f();' };
  const violation = (kind: string, severity: string, line: number, snippet: string) => ({
    kind,
    severity,
    file: 'a.js',
    line,
    snippet,
    message: expect.stringContaining('comment'),
  });

  it("has DARE's shape", async () => {
    expect(reportOf(await assessmentOf(FILES), false, 'parse')).toStrictEqual({
      taskId: 'parse',
      filesScanned: ['a.js', 'a.test.js'],
      reports: [
        {
          file: 'a.js',
          isTestFile: false,
          violations: [
            violation('todo-marker', 'warning', 1, '// HACK'),
            violation('todo-marker', 'error', 2, '// TODO'),
            violation('todo-marker', 'warning', 3, '// XXX'),
          ],
        },
        { file: 'a.test.js', isTestFile: true, violations: [] },
      ],
      failed: true,
      totals: { errors: 1, warnings: 2, filesWithFindings: 1 },
    });
  });

  it('fails on a warning only when strict', async () => {
    const review = await assessmentOf({ 'a.js': '// HACK' });
    expect(reportOf(review, false, undefined)).toMatchObject({ taskId: null, failed: false });
    expect(reportOf(review, true, undefined)).toMatchObject({ failed: true, totals: { errors: 1, warnings: 0 } });
  });

  it("fails on a reviewer's verdict against, and shows it", async () => {
    const verdict = { passed: false, unmetCriteria: ['paging'] };
    const review = { ...(await assessmentOf({})), verdict };
    expect(reportOf(review, false, undefined)).toMatchObject({ failed: true, semantic: verdict });
    expect(findingsOf(review, false)).toEqual([
      { rule: 'unmet-criterion', severity: 'error', message: 'not met: paging' },
    ]);
  });
});

describe("a reviewer's verdict", () => {
  it.each([
    ['{"passed": true, "unmetCriteria": []}', []],
    ['{"passed": false, "unmetCriteria": []}', ['not met: the reviewer gave no reason']],
    ['{"passed": false, "unmetCriteria": [], "notes": "too slow"}', ['not met: too slow']],
    [
      '{"passed": true, "unmetCriteria": [1]}',
      [
        'not met: the verdict file v.json is not a verdict (unmetCriteria.0: Invalid input: expected string, received number); the reviewer must write {"passed": true, "unmetCriteria": []} there',
      ],
    ],
    [
      '[]',
      [
        'not met: the verdict file v.json is not a verdict (top level: Invalid input: expected object, received array); the reviewer must write {"passed": true, "unmetCriteria": []} there',
      ],
    ],
  ])('gives its reasons: %s', (text, reasons) => {
    expect(verdictFindings(readVerdict('v.json', text)).map(({ message }) => message)).toEqual(reasons);
  });
});
