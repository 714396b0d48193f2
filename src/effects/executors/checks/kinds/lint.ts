import { failIfRewritten } from '../../../../core/analysis/drift.js';
import type { Argv } from '../../../../core/base/primitives.js';
import { asKnown } from '../../../../core/schema/values/base-failures.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import { stopsChecking } from '../../../../core/schema/values/check-result.js';
import { commandsOfGates, gatesOf, gatesOfLintCheck } from '../../../../core/schema/values/gates.js';
import { runGate } from '../context/command.js';
import type { Check, CheckContext } from '../context/context.js';
import { rewrittenFiles } from '../context/rewritten.js';
import { passesSecondTry } from '../context/second-try.js';
import { compareComplaints } from '../suites/known-complaints.js';

export const lintCheck: Check<'lint'> = async (check, context) => {
  const results: CheckResult[] = [];
  const own = gatesOfLintCheck(context.toolchain, check);
  for (const { argv } of own) {
    const result = await runLinter(argv, check, context);
    if (stopsChecking(result)) return result;
    results.push(result);
  }
  // It answers for the gates before it too.
  const ran = [...gatesOf({ ...context.toolchain, checks: [] }), ...(check.name ? own : [])];
  const rewritten = await rewrittenFiles(context, commandsOfGates(ran));
  return failIfRewritten(rewritten, check.name ?? 'build, test or lint') ?? together(results);
};

function together(results: readonly CheckResult[]): CheckResult {
  const last = results.at(-1);
  if (!last) return { status: 'not-applicable', summary: 'no lint command' };
  const findings = results.flatMap((result) => result.findings ?? []);
  const known = results.find(({ status }) => status === 'failed');
  if (known) return asKnown(known, findings);
  const summary = results.map((result) => result.summary).join(', then ');
  return { ...last, summary, ...(findings.length > 0 && { findings }) };
}

async function runLinter(argv: Argv, check: CheckOf<'lint'>, context: CheckContext): Promise<CheckResult> {
  const first = await runGate(argv, context);
  if (first.status !== 'failed') return first;
  const result = await compareComplaints({ argv }, check, first, context);
  if (!stopsChecking(result)) return result;
  const flake = await passesSecondTry(first, context, async () => {
    const { build } = context.toolchain;
    if (build) await runGate(build, context);
    return runGate(argv, context);
  });
  return flake ?? result;
}
