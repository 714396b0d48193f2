import { standingResult } from '../../../../core/analysis/suites/counterexample.js';
import type { Check } from '../context/context.js';
import { runTestFile } from '../suites/test-file.js';

export const counterexampleCheck: Check<'counterexample'> = async (check, context) => {
  const run = await runTestFile(context, context.tree, check.file, { isProposed: false });
  return 'status' in run ? run : standingResult(check, run);
};
