import type { CheckOf } from '../../core/checks/definition.js';
import { type CheckResult, type Finding, fromFindings, type TestId } from '../../core/checks/result.js';
import {
  alreadyGreenNotes,
  type Contrast,
  frozenFindings,
  mayBeInBase,
  runFindings,
  turnedGreen,
  whyNoEvidence,
} from '../../core/suites/evidence.js';
import { granularityNotes } from '../../core/suites/findings.js';
import { type Owners, ownersOf, ownGlobs } from '../../core/suites/owners.js';
import { describeTests, isPerTest } from '../../core/suites/report.js';
import { plural } from '../../core/text.js';
import { isRedForCause } from '../suites/control.js';
import { newTestsOn, oldTestsOn, pathsOf } from '../suites/grafts.js';
import { suiteOn } from '../suites/suite-on.js';
import type { Check, CheckContext } from './context.js';

const WRITE_A_TEST =
  'add a test that fails without this change and passes with it; a task that changes no behaviour sets "failToPass: false"';

const NEEDS_CHECKOUT: CheckResult = {
  status: 'errored',
  summary: 'no test passes in a fresh copy of the project, so a red one there shows nothing',
  hint: 'the tests need something that git ignores; set "setup" in the config to a command that provides it',
};

/** Runs the submitted tests on the source from before the work: some must be red there, and none may get lost. */
export const failToPassCheck: Check<'fail-to-pass'> = async (check, context) => {
  const owners = ownersOf(ownGlobs(check, await context.trees.list(context.tree)), check.excuse);
  const contrast = await contrastWith(context, check.base, owners);
  const frozen = check.frozen?.tests.filter(({ file }) => !owners.sibling(file)) ?? [];
  const findings = [
    ...runFindings(contrast),
    ...(await checkFrozen(context, check.frozen?.tree, frozen, owners)),
    ...granularityNotes(contrast.after),
  ];
  const objection = fromFindings(findings, '');
  if (objection.status === 'failed') return { ...objection, log: contrast.after.log };
  if (frozen.length > 0) return passed(frozen, findings);

  const witness = await withEvidence(context, check, contrast);
  if (witness && check.required && !(await isRedForCause(context, check.base, witness.before))) {
    return { ...NEEDS_CHECKOUT, log: witness.before.log };
  }
  if (witness) return shownBy(witness, findings);
  const summary = whyNoEvidence(contrast);
  if (!check.required) return { status: 'not-applicable', summary, findings };
  const advice: Finding = { rule: 'no-red-test', severity: 'error', message: WRITE_A_TEST };
  const { log } = contrast.before;
  return {
    status: 'failed',
    cause: 'baseline-missing',
    summary,
    hint: WRITE_A_TEST,
    findings: [advice, ...findings],
    log,
  };
};

async function contrastWith(context: CheckContext, older: string, owners: Owners): Promise<Contrast> {
  const after = await suiteOn(context, context.tree, owners);
  const before = await suiteOn(context, await newTestsOn(context, older, owners.isOwn), owners);
  const changes = await context.trees.changes(older, context.tree);
  const added = pathsOf(changes.filter(({ status }) => status === 'added'));
  return { before, after, owners, touched: new Set(pathsOf(changes)), added: new Set(added) };
}

/** Siblings are often written together, so the work may already be in the base. */
async function withEvidence(
  context: CheckContext,
  { base, since, required }: CheckOf<'fail-to-pass'>,
  onBase: Contrast,
): Promise<Contrast | undefined> {
  if (turnedGreen(onBase).length > 0) return onBase;
  if (since === base || !required) return undefined;
  const before = new Set(pathsOf(await context.trees.changes(since, base)));
  if (!mayBeInBase(onBase, before)) return undefined;
  const earlier = await contrastWith(context, since, onBase.owners);
  return turnedGreen(earlier).length > 0 ? earlier : undefined;
}

async function checkFrozen(
  context: CheckContext,
  frozenTree: string | undefined,
  tests: readonly TestId[],
  owners: Owners,
): Promise<Finding[]> {
  if (frozenTree === undefined || tests.length === 0) return [];
  const { tree } = await oldTestsOn(context, frozenTree, () => false);
  return frozenFindings(tests, await suiteOn(context, tree, owners));
}

function passed(tests: TestId[], findings: readonly Finding[]): CheckResult {
  const summary = `${plural(tests.length, 'test')} went from red to green: ${describeTests(tests)}`;
  return { ...fromFindings(findings, summary), tests };
}

function shownBy(witness: Contrast, findings: readonly Finding[]): CheckResult {
  const tests = turnedGreen(witness);
  const result = passed(tests, [...findings, ...alreadyGreenNotes(witness)]);
  if (result.status !== 'passed' || isPerTest(witness.before) || !isPerTest(witness.after)) return result;
  // As when the test script compiles or lints first. Which of the tests were red is then not known.
  const summary = `on the old source the test command failed before any test ran; now it passes ${plural(tests.length, 'test')}`;
  return { ...result, summary };
}
