import { NO_MUTANTS } from '../../../../core/analysis/mutation/formats/mutant.js';
import { everyLineOf, type Lines } from '../../../../core/analysis/mutation/lines.js';
import { unmeasured, withRedLeftOut } from '../../../../core/analysis/mutation/red-tests.js';
import type { Edit } from '../../../../core/analysis/mutation/switches.js';
import { switchFindings } from '../../../../core/analysis/mutation/switches.js';
import {
  isMutable,
  MUTATION_TOOLS,
  type MutationToolName,
  mutationToolFor,
  mutationToolForFiles,
} from '../../../../core/analysis/mutation/tools.js';
import { mutationResult, mutationToolMissing } from '../../../../core/analysis/mutation/verdict.js';
import { roleOf } from '../../../../core/analysis/paths/paths.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import { type CheckResult, fromFindings } from '../../../../core/schema/values/check-result.js';
import type { Check, CheckContext } from '../context/context.js';
import { openToolRuns, ToolFault } from '../context/tool-runs.js';
import { frozenConfig } from '../mutation/frozen-config.js';
import { withGreenSuite } from '../mutation/green-suite.js';
import { MUTATORS } from '../mutation/mutators.js';

export const mutationCheck: Check<'mutation'> = async (check, context) => {
  const { base, settings } = check;
  const paths = await context.trees.list(context.tree);
  const tool = mutationToolFor(context.toolchain.language, settings) ?? mutationToolForFiles(paths);
  if (!tool) return { status: 'not-applicable', summary: 'the project has no source that a mutation tool reads' };
  if (!(await MUTATORS[tool].isAvailable(context.dir, context.processes))) return mutationToolMissing(tool);

  const edits = await editsOf(base, context);
  const config = await frozenConfig(tool, base, context);
  const findings = [...switchFindings(tool, edits), ...config.findings];
  if (findings.some(({ severity }) => severity === 'error')) return fromFindings(findings, '');

  const lines = await linesToMutate(tool, check, { paths, edits }, context);
  const changed = edits.filter(({ path, addedLines }) => roleOf(path) === 'source' && addedLines.length > 0);
  const evidence = { tool, files: [...new Set([...lines.keys(), ...changed.map(({ path }) => path)])], findings };
  if (lines.size === 0) return mutationResult({ ...evidence, ...NO_MUTANTS }, settings);

  const green = await withGreenSuite(context, config.tree);
  if (!green.tree) return fromFindings([...findings, unmeasured(green.red)], '');

  const runs = openToolRuns(context, { totalSeconds: settings.timeoutSeconds });
  try {
    const request = { context, runs, base, tree: green.tree, lines, maxMutants: settings.maxMutants };
    const verdict = mutationResult({ ...evidence, ...(await MUTATORS[tool].mutate(request)) }, settings);
    const { log, output } = await runs.record();
    return { ...withRedLeftOut(verdict, green), log, ...(verdict.status === 'errored' && { output }) };
  } catch (error) {
    if (!(error instanceof ToolFault)) throw error;
    return { ...faultResult(tool, error), ...(await runs.record()) };
  }
};

async function editsOf(base: string, { trees, tree }: CheckContext): Promise<Edit[]> {
  const changes = (await trees.changes(base, tree)).filter(({ path }) => !['other', 'fixture'].includes(roleOf(path)));
  const older = await trees.readMany(
    base,
    changes.map(({ oldPath }) => oldPath),
  );
  const newer = await trees.readMany(
    tree,
    changes.map(({ path }) => path),
  );
  return changes.map((change) => ({
    ...change,
    before: older.get(change.oldPath) ?? '',
    after: newer.get(change.path) ?? '',
  }));
}

async function linesToMutate(
  tool: MutationToolName,
  { settings }: CheckOf<'mutation'>,
  { paths, edits }: { paths: readonly string[]; edits: readonly Edit[] },
  { trees, tree }: CheckContext,
): Promise<Lines> {
  if (settings.incremental) {
    const changed = edits.filter(({ path, addedLines }) => isMutable(tool, path) && addedLines.length > 0);
    return new Map(changed.map(({ path, addedLines }) => [path, addedLines]));
  }
  const sources = await trees.readMany(
    tree,
    paths.filter((path) => isMutable(tool, path)),
  );
  return new Map([...sources].map(([path, text]) => [path, everyLineOf(text)]));
}

function faultResult(tool: MutationToolName, { message, run }: ToolFault): CheckResult {
  if (run?.missing) return mutationToolMissing(tool);
  const hint = run?.timedOut
    ? 'raise verification.mutation.timeoutSeconds or lower maxMutants, then run `alembic amend`'
    : `make ${MUTATION_TOOLS[tool].title} run in a fresh checkout of the project; the log has its output`;
  return { status: 'errored', summary: message, hint, exitCode: run?.code, signal: run?.signal };
}
