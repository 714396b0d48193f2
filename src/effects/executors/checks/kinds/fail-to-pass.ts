import { type Owners, ownersOf, ownGlobs } from '../../../../core/analysis/paths/owners.js';
import { type Contrast, mayBeInBase } from '../../../../core/analysis/suites/evidence.js';
import {
  type Comparison,
  type FailToPassFacts,
  failToPassResult,
  frozenTests,
  needsEarlierSource,
} from '../../../../core/analysis/suites/fail-to-pass.js';
import type { SuiteReport } from '../../../../core/analysis/suites/report.js';
import { mayHaveSpare } from '../../../../core/analysis/suites/sharing.js';
import type { CheckOf } from '../../../../core/schema/values/check-definition.js';
import type { Check, CheckContext } from '../context/context.js';
import { newTestsOn, oldTestsOn, pathsOf } from '../suites/grafts.js';
import { withPulled } from '../suites/pulled.js';
import { selectedOnOldSource } from '../suites/selected-suite.js';
import { knownSuite, suiteOn } from '../suites/suite-on.js';

type FailToPass = CheckOf<'fail-to-pass'>;

/** Runs the submitted tests on the source from before the work. */
export const failToPassCheck: Check<'fail-to-pass'> = async (check, context) => {
  const result = failToPassResult(check, await gather(check, context));
  if (result.status !== 'failed' || check.wholeSuite) return result;
  return failToPassResult(check, await gather({ ...check, wholeSuite: true }, context));
};

/** Each fact costs a run of the suite, so it is gathered only while the verdict is open. */
async function gather(check: FailToPass, context: CheckContext): Promise<FailToPassFacts> {
  const { base, since } = check;
  const owners = ownersOf(ownGlobs(check, await context.trees.list(context.tree)), check.excuse);
  const onBase = await compare(check, context, base, owners);
  const frozenRun = await runFrozen(check, context, owners);
  const facts: FailToPassFacts = { onBase, frozenRun, baseRun: await knownSuite(context, base) };
  if (!needsEarlierSource(check, facts)) return facts;

  const changedEarlier = new Set(pathsOf(await context.trees.changes(since, base)));
  if (!mayBeInBase(onBase, changedEarlier) || !mayHaveSpare(onBase, changedEarlier, check.used ?? [])) return facts;
  return { ...facts, sinceReady: await compare(check, context, since, owners) };
}

async function compare(check: FailToPass, context: CheckContext, older: string, owners: Owners): Promise<Comparison> {
  const contrast = await contrastWith(check, context, older, owners);
  const pulled = await withPulled(context, older, check.pulled);
  return pulled === older ? contrast : { ...contrast, withPull: await contrastWith(check, context, pulled, owners) };
}

async function contrastWith(
  check: FailToPass,
  context: CheckContext,
  older: string,
  owners: Owners,
): Promise<Contrast> {
  const after = await suiteOn(context, context.tree, owners);
  const tree = await newTestsOn(context, older, owners.isOwn);
  const selected = check.wholeSuite ? undefined : await selectedOnOldSource(context, older, tree);
  const before = selected ?? (await suiteOn(context, tree, owners));
  const changes = await context.trees.changes(older, context.tree);
  const added = pathsOf(changes.filter(({ status }) => status === 'added'));
  return { before, after, owners, touched: new Set(pathsOf(changes)), added: new Set(added) };
}

async function runFrozen(check: FailToPass, context: CheckContext, owners: Owners): Promise<SuiteReport | undefined> {
  if (!check.frozen || frozenTests(check, owners).length === 0) return undefined;
  const { tree } = await oldTestsOn(context, check.frozen.tree, () => false);
  return suiteOn(context, tree, owners);
}
