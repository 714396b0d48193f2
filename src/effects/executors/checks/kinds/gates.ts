import { failIfRewritten } from '../../../../core/analysis/drift.js';
import { proofArgv } from '../../../../core/schema/values/check-definition.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import { commandsOfGates, gatesOf, gatesOfLintCheck } from '../../../../core/schema/values/gates.js';
import { runGate } from '../context/command.js';
import type { Check } from '../context/context.js';
import { rewrittenFiles } from '../context/rewritten.js';

export const buildCheck: Check<'build'> = async (_check, context) => {
  const { build } = context.toolchain;
  return build ? runGate(build, context) : { status: 'not-applicable', summary: 'no build command' };
};

export const lintCheck: Check<'lint'> = async (check, context) => {
  const summaries: string[] = [];
  let result: CheckResult = { status: 'not-applicable', summary: 'no lint command' };
  const own = gatesOfLintCheck(context.toolchain, check);
  for (const { argv } of own) {
    result = await runGate(argv, context);
    if (result.status !== 'passed') return result;
    summaries.push(result.summary);
  }
  // It answers for the gates before it too.
  const ran = [...gatesOf({ ...context.toolchain, checks: [] }), ...(check.name ? own : [])];
  const rewritten = await rewrittenFiles(context, commandsOfGates(ran));
  const summary = summaries.join(', then ') || result.summary;
  return failIfRewritten(rewritten, check.name ?? 'build, test or lint') ?? { ...result, summary };
};

export const proofCheck: Check<'proof'> = async (check, context) => {
  const result = await runGate(proofArgv(check.command), context);
  if (result.status !== 'passed') return result;
  // Otherwise one unit's generator could fix the files that another unit's proof reads.
  const rewritten = await rewrittenFiles(context, [
    ...commandsOfGates(gatesOf(context.toolchain)),
    proofArgv(check.command),
  ]);
  return { ...result, ...failIfRewritten(rewritten, 'this proof or a check before it') };
};
