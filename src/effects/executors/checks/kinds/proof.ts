import { failIfRewritten } from '../../../../core/analysis/drift.js';
import { proofArgv } from '../../../../core/schema/values/check-definition.js';
import { commandsOfGates, gatesOf } from '../../../../core/schema/values/gates.js';
import { runGate } from '../context/command.js';
import type { Check } from '../context/context.js';
import { rewrittenFiles } from '../context/rewritten.js';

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
