import { realpathSync } from 'node:fs';
import type { LintOutput } from '../../../../core/analysis/complaints.js';
import {
  describeComplaints,
  newComplaints,
  readLintOutput,
  withBrought,
} from '../../../../core/analysis/complaints.js';
import { oneLine } from '../../../../core/base/text.js';
import { asKnown, gaveNoVerdict, knownFailure, withSameAsBase } from '../../../../core/schema/values/base-failures.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { CheckResult, Finding } from '../../../../core/schema/values/check-result.js';
import { checkName } from '../../../../core/schema/values/gates.js';
import { plainLog } from '../../../store/workspaces/command-result.js';
import type { Launch } from '../../../system/process/processes.js';
import { runGate } from '../context/command.js';
import type { CheckContext } from '../context/context.js';
import { failedRuns, failsAsOneOf, runsOnBase } from '../context/on-base.js';
import { inBuiltTree } from './suite-on.js';

const SHOWN_COMPLAINTS = 20;

/** What a failed run complains of, with paths from the project's folder and as the subject has them. */
async function complaintsOf(gate: CheckResult, tree: string, dir: string, context: CheckContext): Promise<LintOutput> {
  const { trees, blobs } = context;
  const log = gate.log && gate.status === 'failed' && !gaveNoVerdict(gate) ? await plainLog(blobs, gate.log) : '';
  const local = [realpathSync(dir), dir].reduce(
    (rest, path) => rest.replaceAll(`${path}/`, '').replaceAll(path, '.'),
    log,
  );
  const renames = (await trees.changes(tree, context.tree)).filter(({ status }) => status === 'renamed');
  const renamed = renames.reduce((text, { oldPath, path }) => text.replaceAll(oldPath, () => path), local);
  return readLintOutput(renamed, await trees.list(context.tree));
}

/** Turns the failure of a linter or a type checker into a known one, if the base has each of its complaints. */
export async function compareComplaints(
  { argv, ...launch }: Pick<Launch, 'argv' | 'timeoutSeconds'>,
  check: CheckOf<'lint' | 'type'>,
  result: CheckResult,
  context: CheckContext,
): Promise<CheckResult> {
  const runs = await runsOnBase(check, (tree) =>
    inBuiltTree(context, tree, async (cwd) => {
      const gate = tree === context.tree ? result : await runGate(argv, context, { ...launch, cwd });
      return { ...gate, read: await complaintsOf(gate, tree, cwd, context) };
    }),
  );
  const { base, moved } = runs;
  const judged = [base, moved?.to].some((run) => run?.status === 'failed' && !gaveNoVerdict(run));
  const now = await complaintsOf(result, context.tree, context.dir, context);
  if (!judged || now.complaints.length === 0)
    return (await failsAsOneOf(context, result, failedRuns(runs))) ? withSameAsBase(checkName(check), result) : result;

  const added = newComplaints(now, withBrought(base?.read, moved?.from?.read, moved?.to.read));
  if (added.length === 0) return asKnown(result, [knownFailure(argv, describeComplaints(now))]);
  const findings = added
    .slice(0, SHOWN_COMPLAINTS)
    .map((text): Finding => ({ rule: 'new-complaint', severity: 'error', message: oneLine(text, 400) }));
  return { ...result, summary: `${result.summary}, with complaints that the base does not have`, findings };
}
