import { realpathSync } from 'node:fs';
import { describeComplaints, newComplaints, readLintOutput } from '../../../../core/analysis/complaints.js';
import { failIfRewritten } from '../../../../core/analysis/drift.js';
import type { Argv } from '../../../../core/base/primitives.js';
import { oneLine } from '../../../../core/base/text.js';
import { asKnown, gaveNoVerdict, knownFailure, withSameAsBase } from '../../../../core/schema/values/base-failures.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { CheckResult, Finding } from '../../../../core/schema/values/check-result.js';
import { stopsChecking } from '../../../../core/schema/values/check-result.js';
import { checkName, commandsOfGates, gatesOf, gatesOfLintCheck } from '../../../../core/schema/values/gates.js';
import { plainLog } from '../../../store/workspaces/command-result.js';
import { runGate } from '../context/command.js';
import type { Check, CheckContext } from '../context/context.js';
import { failAlike, fromBase } from '../context/on-base.js';
import { rewrittenFiles } from '../context/rewritten.js';
import { passesSecondTry } from '../context/second-try.js';
import { inBuiltTree } from '../suites/suite-on.js';

const SHOWN_COMPLAINTS = 20;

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
  const result = await compareWithBase(argv, check, first, context);
  if (!stopsChecking(result)) return result;
  const flake = await passesSecondTry(first, context, async () => {
    const { build } = context.toolchain;
    if (build) await runGate(build, context);
    return runGate(argv, context);
  });
  return flake ?? result;
}

/** The log with paths from the project's folder, so that two worktrees give one text. */
async function outputIn(dir: string, { log }: CheckResult, { blobs }: CheckContext): Promise<string> {
  const text = log ? await plainLog(blobs, log) : '';
  return [realpathSync(dir), dir].reduce((rest, path) => rest.replaceAll(`${path}/`, '').replaceAll(path, '.'), text);
}

async function compareWithBase(
  argv: Argv,
  check: CheckOf<'lint'>,
  result: CheckResult,
  context: CheckContext,
): Promise<CheckResult> {
  const { onBase } = check;
  const { trees, tree } = context;
  if (onBase === undefined) return result;
  const base = await fromBase(
    inBuiltTree(context, onBase, async (cwd) => {
      const gate = onBase === tree ? result : await runGate(argv, context, { cwd });
      return { gate, output: await outputIn(cwd, gate, context) };
    }),
  );
  if (base?.gate.status !== 'failed') return result;

  const files = await trees.list(tree);
  const renames = (await trees.changes(onBase, tree)).filter(({ status }) => status === 'renamed');
  const renamed = renames.reduce((text, { oldPath, path }) => text.replaceAll(oldPath, () => path), base.output);
  const now = readLintOutput(await outputIn(context.dir, result, context), files);
  if (now.complaints.length === 0 || gaveNoVerdict(result) || gaveNoVerdict(base.gate))
    return (await failAlike(context, result, base.gate)) ? withSameAsBase(checkName(check), result) : result;

  const added = newComplaints(now, readLintOutput(renamed, files));
  if (added.length === 0) return asKnown(result, [knownFailure(argv, describeComplaints(now))]);
  const findings = added
    .slice(0, SHOWN_COMPLAINTS)
    .map((text): Finding => ({ rule: 'new-complaint', severity: 'error', message: oneLine(text, 400) }));
  return { ...result, summary: `${result.summary}, with complaints that the base does not have`, findings };
}
