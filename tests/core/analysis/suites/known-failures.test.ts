import { expect, it } from 'vitest';
import { knownTests } from '../../../../src/core/analysis/suites/known-failures.js';
import type { SuiteReport } from '../../../../src/core/analysis/suites/report.js';

it('names the file of several known failures once', () => {
  const tests = ['b.py two', 'a.py one', 'b.py one'].map((id) => ({ file: id.slice(0, 4), name: id.slice(5) }));
  expect(knownTests({ command: ['pytest'] } as SuiteReport, tests).message).toBe(
    '`pytest` already fails on the base: a.py > one, b.py > one, two',
  );
});
