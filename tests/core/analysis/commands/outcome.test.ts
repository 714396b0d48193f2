import { expect, it } from 'vitest';
import { outcomeOf } from '../../../../src/core/analysis/commands/outcome.js';

const UNLOADED = "ERROR: a (unittest.loader._FailedTest.a)\nModuleNotFoundError: No module named 'b'\n";

it.each([
  ['sh: 1: mocha: not found', 'cannot-run'],
  ['bash: line 1: mocha: command not found', 'cannot-run'],
  ['Error: spawn yarn ENOENT', 'cannot-run'],
  ['✔ fallback body: Not Found\n✖ throws', 'fails'],
  ['Error: not found', 'fails'],
  ["expected: Cannot find module 'a'\n  passing:   342\n  failing:   1", 'fails'],
  [`${UNLOADED}Ran 6 tests in 0.0s\n\nFAILED (errors=6)`, 'cannot-run'],
  [`${UNLOADED}Ran 6 tests in 0.0s\n\nFAILED (errors=1)`, 'fails'],
])('takes a failure that prints %j for one that %s', (output, is) => {
  expect(outcomeOf({ status: 'failed', summary: '', exitCode: 1 }, output, []).is).toBe(is);
});
