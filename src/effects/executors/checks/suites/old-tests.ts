// The base's tests, fixtures and runner config, run on the new source.

import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { matching, ownersOf } from '../../../../core/analysis/paths/owners.js';
import { isTestSide } from '../../../../core/analysis/paths/paths.js';
import { hadTests } from '../../../../core/analysis/suites/anti-tamper.js';
import { flakyFindings } from '../../../../core/analysis/suites/findings.js';
import { failsUnnamed, type Rerun, rerunFindings } from '../../../../core/analysis/suites/old-tests.js';
import { type SuiteReport, withFlips } from '../../../../core/analysis/suites/report.js';
import { failsAgainIn, isUndisturbed } from '../../../../core/analysis/suites/selection.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { Finding } from '../../../../core/schema/values/check-result.js';
import type { Processes } from '../../../system/process/processes.js';
import type { CheckContext } from '../context/context.js';
import { analyse } from '../syntax/analyse.js';
import { oldTestsOn, pathsOf } from './grafts.js';
import { withPulled } from './pulled.js';
import type { SelectedRun } from './selected-suite.js';
import { runsFilesApart, selectedOldTests } from './selected-suite.js';
import { freshSuite, knownSuite, remember, suiteOn } from './suite-on.js';

type AntiTamper = CheckOf<'anti-tamper'>;

export interface Comparison {
  readonly findings: Finding[];
  /** The run of the base's tests on the new source. */
  readonly old?: SuiteReport;
}

interface OldTests extends Pick<Rerun, 'changesHarness' | 'editsTests'> {
  readonly tree: string;
}

/** Undefined if a run of them could show nothing that the gate does not. */
async function oldTestsToRun(check: AntiTamper, context: CheckContext): Promise<OldTests | undefined> {
  const { trees } = context;
  const changes = await trees.changes(check.base, context.tree);
  const { tree, changesHarness } = await oldTestsOn(context, check.base, matching(check.changesTests));
  if (tree === context.tree || !hadTests(await trees.list(check.base), changes)) return undefined;
  const restored = new Set(pathsOf(await trees.changes(context.tree, tree)));
  const editsTests = changes.some(({ status, oldPath }) => status !== 'added' && restored.has(oldPath));
  return check.editsOnly && !editsTests && !changesHarness ? undefined : { tree, changesHarness, editsTests };
}

/** Starts them now, to run beside the test gate, if they will have to run whole. */
export async function startOldTests(check: AntiTamper, context: CheckContext): Promise<CheckContext['beside']> {
  const onBase = await knownSuite(context, check.base);
  if (!onBase || check.conflicts || (await runsFilesApart(context, onBase))) return undefined;
  const base = await withPulled(context, check.base, check.pulled, { untouched: true });
  const tree = (await oldTestsToRun({ ...check, base }, context))?.tree;
  if (tree === undefined || context.suites.has(tree)) return undefined;

  const TMPDIR = mkdtempSync(join(context.programTemp, 'o'));
  const run: Processes['run'] = (launch) => context.processes.run({ ...launch, env: { TMPDIR, ...launch.env } });
  const apart = { ...context, processes: { ...context.processes, run } };
  const report = freshSuite(apart, tree, ownersOf([], check.excuse)).then(
    (outcome) => outcome.report,
    // The check then runs them itself, and reports the error if it recurs.
    () => undefined,
  );
  return { tree, report };
}

export async function rerunOldTests(check: AntiTamper, context: CheckContext): Promise<Comparison> {
  const { base, changesTests, excuse, wholeSuite, conflicts = [] } = check;
  const oldTests = await oldTestsToRun(check, context);
  if (!oldTests) return { findings: [] };

  const { tree } = oldTests;
  const owners = ownersOf([], excuse);
  const changes = await context.trees.changes(base, context.tree);
  const moves = new Map(changes.map(({ status, oldPath, path }) => [oldPath, status === 'deleted' ? undefined : path]));
  const submitted = await suiteOn(context, context.tree, owners);
  // Reading may take one side's lost test for the other side's under a new name, so their names must stay.
  const merged = conflicts.filter((path) => isTestSide(path) && moves.has(path));
  const unread = [...(await analyse('unreadTestFiles', context.sources, base, context.tree)), ...merged];
  const facts = { ...oldTests, submitted, unread, mayRewrite: matching(changesTests), moves };

  const select = async (): Promise<SelectedRun | undefined> =>
    wholeSuite ? undefined : selectedOldTests(context, base, tree);
  const maySelect = !context.suites.has(tree) && (await runsFilesApart(context, submitted));
  let selected = maySelect ? await select() : undefined;
  if (selected?.agrees && rerunFindings({ ...facts, old: selected.report }).length === 0) return { findings: [] };

  const early = context.beside?.tree === tree ? await context.beside.report : undefined;
  if (early && !isUndisturbed(early, [submitted])) selected ??= await select();
  const counts = early && isUndisturbed(early, [submitted, selected?.report]);
  const runs = { old: await (counts ? remember(context, tree, early) : suiteOn(context, tree, owners)), submitted };
  const onBase = failsUnnamed(runs) ? await suiteOn(context, base, owners) : undefined;
  const rerun: Rerun = { ...facts, ...runs, onBase };
  const findings = rerunFindings(rerun);
  if (findings.length === 0 || rerun.old.exitCode === 0) return { findings };

  // The failure may be flaky, so it must happen twice before it is reported.
  selected ??= await select();
  if (failsAgainIn([counts ? undefined : early, selected?.report], rerun.old)) return { findings, old: rerun.old };
  const again = await freshSuite(context, tree, owners);
  const old = await remember(context, tree, withFlips(rerun.old, again.report));
  return { findings: [...rerunFindings({ ...rerun, old }), ...flakyFindings(old)], old };
}
