import { runGate } from '../context/command.js';
import type { Check } from '../context/context.js';

export const testCheck: Check<'test'> = async ({ perTest }, context) => {
  if (!perTest) return runGate(context.toolchain.test, context);
  const { testGate } = await import('../suites/test-gate.js');
  return testGate(perTest, context);
};
