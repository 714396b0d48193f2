import { runGate } from '../context/command.js';
import type { Check } from '../context/context.js';

export const testCheck: Check<'test'> = async (check, context) => {
  // Results are read test by test only where a rule needs them, or to explain a failure.
  const isPlain = !check.perTest && !context.hasFailed && !(check.onBase && context.suites.has(check.onBase));
  const plain = isPlain ? await runGate(context.toolchain.test, context) : undefined;
  if (plain && plain.status !== 'failed') return plain;
  const { testGate } = await import('../suites/test-gate.js');
  return testGate(check, context, plain);
};
