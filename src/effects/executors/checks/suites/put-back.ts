import type { Owners, PathTest } from '../../../../core/analysis/paths/owners.js';
import { roleOf } from '../../../../core/analysis/paths/paths.js';
import { notReadByProduct, readByTests, regeneratedFindings } from '../../../../core/analysis/suites/expected-files.js';
import {
  concernsCoverage,
  newSuppressions,
  suppressionFinding,
  withoutSuppressions,
} from '../../../../core/analysis/suites/harness/suppressions.js';
import {
  mayConfigureTool,
  movedLimits,
  thresholdFinding,
} from '../../../../core/analysis/suites/harness/thresholds.js';
import { failsOnlyLimit, withFlips } from '../../../../core/analysis/suites/report.js';
import { holdsSettings } from '../../../../core/analysis/suites/settings.js';
import type { Finding } from '../../../../core/schema/values/check-result.js';
import { commandsOfGates, lintGates } from '../../../../core/schema/values/gates.js';
import { runGate } from '../context/command.js';
import type { CheckContext } from '../context/context.js';
import { readEdits } from './edits.js';
import { commandIn } from './grafts.js';
import { freshSuite, inBuiltTree, suiteOn } from './suite-on.js';

// Each of these undoes one part of the change, and sees whether the gates still pass.

type Argv = readonly string[];

/** The first of these gates that fails on the tree. A tool that the work replaced is no longer installed. */
export function firstFailing(context: CheckContext, tree: string, gates: readonly Argv[]): Promise<Argv | undefined> {
  return inBuiltTree(context, tree, async (cwd) => {
    for (const argv of gates) {
      const result = await runGate(argv, context, { cwd });
      if (result.status === 'failed' && result.exitCode !== 127) return argv;
    }
    return undefined;
  });
}

/** Every gate but the tests. */
function checkersOf({ toolchain }: CheckContext): Argv[] {
  return [...commandsOfGates(lintGates(toolchain)), ...(toolchain.build ? [toolchain.build] : [])];
}

/** The build, the linters, and the type check if it passes on the subject. */
async function failingChecker(context: CheckContext, tree: string): Promise<Argv | undefined> {
  const { type } = context.toolchain;
  const failed = await firstFailing(context, tree, [...checkersOf(context), ...(type ? [type] : [])]);
  return type && failed === type && (await firstFailing(context, context.tree, [type])) ? undefined : failed;
}

async function readCode({ trees }: CheckContext, tree: string, isWanted: PathTest): Promise<Map<string, string>> {
  return trees.readMany(tree, (await trees.list(tree)).filter(isWanted));
}

const isSource = (path: string): boolean => roleOf(path) === 'source';

export async function suppressionFindings(context: CheckContext, base: string): Promise<Finding[]> {
  const { trees, tree, toolchain } = context;
  const changes = (await trees.changes(base, tree)).filter(({ path }) => isSource(path));
  const edits = await readEdits(trees, base, tree, changes);
  const found = newSuppressions(edits);
  if (found.length === 0) return [];
  const without = await trees.write(tree, withoutSuppressions(edits, found));
  const gate =
    (await failingChecker(context, without)) ??
    (found.some(concernsCoverage) ? await firstFailing(context, without, [toolchain.test]) : undefined);
  return found.map((suppression) => suppressionFinding(suppression, gate));
}

/** `skipped` are files that another rule covers. */
export async function thresholdFindings(context: CheckContext, base: string, skipped: PathTest): Promise<Finding[]> {
  const { trees, tree, toolchain } = context;
  const changes = (await trees.changes(base, tree)).filter(
    ({ status, path }) => status !== 'added' && mayConfigureTool(path) && !skipped(path),
  );
  const found = (await readEdits(trees, base, tree, changes)).flatMap((edit) => movedLimits(edit) ?? []);
  if (found.length === 0) return [];
  const paths = found.map(({ path }) => path);
  const ofTools = notReadByProduct(paths, await readCode(context, tree, isSource));
  const moved = found.filter(({ path }) => ofTools.includes(path) || holdsSettings(path));
  if (moved.length === 0) return [];
  const restored = await trees.write(tree, new Map(moved.map(({ path, restored: text }) => [path, text])));
  const gate =
    (await firstFailing(context, restored, checkersOf(context))) ??
    (failsOnlyLimit(await suiteOn(context, restored)) ? toolchain.test : undefined);
  return gate ? moved.map((limits) => thresholdFinding(limits, gate)) : [];
}

/** Golden files that lie outside the tests' folders. */
export async function expectedFileFindings(
  context: CheckContext,
  base: string,
  { skipped, owners }: { skipped: PathTest; owners: Owners },
): Promise<Finding[]> {
  const { trees, tree, toolchain } = context;
  const changes = await trees.changes(base, tree);
  const data = changes
    .filter(({ status, path }) => (status === 'modified' || status === 'deleted') && roleOf(path) === 'other')
    .map(({ path }) => path)
    .filter((path) => !holdsSettings(path) && !skipped(path));
  // If no source changed, the data is the work itself.
  if (data.length === 0 || !changes.some(({ path }) => isSource(path))) return [];
  const tests = await readCode(context, base, (path) => roleOf(path) === 'test' || path.endsWith('.rs'));
  const read = readByTests(data, tests, await commandIn(trees, base, toolchain.test));
  const files = read.length > 0 ? notReadByProduct(read, await readCode(context, base, isSource)) : [];
  if (files.length === 0) return [];

  const restored = await trees.graft(tree, base, files);
  const first = await suiteOn(context, restored, owners);
  if (first.exitCode === 0) return [];
  const { report } = await freshSuite(context, restored, owners);
  return regeneratedFindings(files, await suiteOn(context, base, owners), withFlips(first, report));
}
