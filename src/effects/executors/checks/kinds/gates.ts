import { failIfRewritten } from '../../../../core/analysis/drift.js';
import type { Argv } from '../../../../core/base/primitives.js';
import { proofArgv } from '../../../../core/schema/values/check-definition.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import { runGate } from '../context/command.js';
import type { Check, CheckContext } from '../context/context.js';
import { rewrittenFiles } from '../context/rewritten.js';

const gatesOf = ({ toolchain }: CheckContext): Argv[] => [toolchain.build, toolchain.test, ...toolchain.lint];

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
  const rewritten = await rewrittenFiles(context, gatesOf(context));
  return failIfRewritten(rewritten, 'build, test or lint') ?? { ...result, summary: summaries.join(', then ') };
};

export const proofCheck: Check<'proof'> = async (check, context) => {
  const result = await runGate(proofArgv(check.command), context);
  if (result.status !== 'passed') return result;
  // One unit's generator must not mend what another's proof reads.
  const rewritten = await rewrittenFiles(context, [...gatesOf(context), proofArgv(check.command)]);
  return { ...result, ...failIfRewritten(rewritten, 'this proof or a check before it') };
};
