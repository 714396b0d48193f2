import { proofArgv } from '../../core/checks/definition.js';
import { failIfProvedOnRewritten, failIfRewritten } from '../../core/checks/drift.js';
import type { CheckResult } from '../../core/checks/result.js';
import { runGate } from './command.js';
import type { Check } from './context.js';

export const buildCheck: Check<'build'> = (_check, context) => runGate(context.toolchain.build, context);

export const lintCheck: Check<'lint'> = async (_check, context) => {
  const summaries: string[] = [];
  let result: CheckResult = { status: 'not-applicable', summary: 'no lint command' };
  for (const command of context.toolchain.lint) {
    result = await runGate(command, context);
    if (result.status !== 'passed') return result;
    summaries.push(result.summary);
  }
  // As the last of the three gates, it answers for them all.
  return failIfRewritten(await context.changedFiles()) ?? { ...result, summary: summaries.join(', then ') };
};

export const proofCheck: Check<'proof'> = async (check, context) => {
  const result = await runGate(proofArgv(check.command), context);
  return result.status === 'passed' ? { ...result, ...failIfProvedOnRewritten(await context.changedFiles()) } : result;
};
