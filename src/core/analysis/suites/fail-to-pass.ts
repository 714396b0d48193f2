import { listSome, oneLine, plural } from '../../base/text.js';
import type { CheckOf } from '../../schema/values/check-definition.js';
import {
  type CheckResult,
  type Finding,
  fromFindings,
  isBlocking,
  type TestId,
} from '../../schema/values/check-result.js';
import type { Owners } from '../paths/owners.js';
import { roleOf } from '../paths/paths.js';
import {
  alreadyGreenNotes,
  type Contrast,
  frozenFindings,
  runFindings,
  turnedGreen,
  whyNoEvidence,
} from './evidence.js';
import { granularityNotes } from './findings.js';
import { describeTests, isPerTest, keyOf, outcomesIn, type SuiteReport } from './report.js';
import { hasSpareTest, spareEvidence } from './sharing.js';

type Check = CheckOf<'fail-to-pass'>;

/** The submitted tests on an older source. */
export interface Comparison extends Contrast {
  /** The same comparison with any pulled changes applied to the older source. */
  readonly withPull?: Contrast;
}

export interface FailToPassFacts {
  readonly onBase: Comparison;
  /** The tests that `--baseline` froze, as they were written then, on the new source. */
  readonly frozenRun?: SuiteReport;
  /** The base's own run, if it is known. */
  readonly baseRun?: SuiteReport;
  /** On the source from when the task became ready. */
  readonly sinceReady?: Comparison;
}

const WRITE_A_TEST =
  'add a test that fails without this change and passes with it; a task that changes no behaviour sets "failToPass: false"';

const NO_RED_TEST = 'no test fails without this change and passes with it; if it adds or changes behaviour, add one';

export function frozenTests({ frozen }: Check, owners: Owners): TestId[] {
  return frozen?.tests.filter(({ file }) => !owners.sibling(file)) ?? [];
}

function objections(check: Check, { onBase, frozenRun }: FailToPassFacts): Finding[] {
  return [
    ...runFindings(onBase),
    ...(frozenRun ? frozenFindings(frozenTests(check, onBase.owners), frozenRun) : []),
    ...granularityNotes(onBase.after),
  ];
}

function withoutPulled(tests: readonly TestId[], { withPull }: Comparison): TestId[] {
  const stillRed = withPull && new Set(turnedGreen(withPull).map(keyOf));
  return tests.filter((test) => stillRed?.has(keyOf(test)) ?? true);
}

/** A new file that another task names as its test is that task's work. */
function isSiblingsFile({ excuse }: Check, { added, owners }: Contrast, { file }: TestId): boolean {
  return !owners.declared && added.has(file) && excuse.some(({ tests }) => tests.includes(file));
}

/** The tests that show this task's work, and the run in which they were red. Frozen ones need no such run. */
export function evidenceOf(check: Check, facts: FailToPassFacts): { tests: TestId[]; shownBy?: Contrast } | undefined {
  const { onBase, sinceReady } = facts;
  const used = check.used ?? [];
  const frozen = frozenTests(check, onBase.owners);
  const isPulled = onBase.withPull !== undefined && withoutPulled(turnedGreen(onBase), onBase).length === 0;
  if (!isPulled && hasSpareTest(frozen, used)) return { tests: frozen };

  const turned = withoutPulled(turnedGreen(onBase), onBase).filter((test) => !isSiblingsFile(check, onBase, test));
  if (turned.length > 0) return { tests: turned, shownBy: onBase };
  const earlier = sinceReady ? spareEvidence(withoutPulled(turnedGreen(sinceReady), sinceReady), sinceReady, used) : [];
  return earlier.length > 0 ? { tests: earlier, shownBy: sinceReady } : undefined;
}

function whyNone({ onBase, sinceReady }: FailToPassFacts): string {
  const turned = [onBase, sinceReady].flatMap((comparison) => {
    const tests = comparison ? turnedGreen(comparison) : [];
    return comparison && tests.length > 0 ? [withoutPulled(tests, comparison)] : [];
  });
  if (turned.length === 0) return whyNoEvidence(onBase);
  const [own] = turned.filter((tests) => tests.length > 0);
  if (!own) return 'the tests that turned green came with a pull, so they are no evidence of this task';
  return `what turned green is the evidence of other tasks (${describeTests(own)}); this task needs a test of its own, named in its "tests"`;
}

/** Whether the work already fails, so that no further suite needs to run. */
export function isRefuted(check: Check, facts: FailToPassFacts): boolean {
  return objections(check, facts).some(({ severity }) => severity === 'error');
}

/**
 * Whether to look for red tests on the source from when the task became ready. Sibling tasks are often written
 * together, so this task's work may already be in the base.
 */
export function needsEarlierSource(check: Check, facts: FailToPassFacts): boolean {
  return check.required && check.since !== check.base && !isRefuted(check, facts) && !evidenceOf(check, facts);
}

function unlessDoubted(summary: string, findings: Finding[]): CheckResult {
  return findings.some(isBlocking) ? fromFindings(findings, summary) : { status: 'not-applicable', summary, findings };
}

function withoutEvidence(check: Check, facts: FailToPassFacts, findings: Finding[]): CheckResult {
  const summary = whyNone(facts);
  if (!check.required) return unlessDoubted(summary, findings);
  const { owners, touched, before } = facts.onBase;
  // Nobody but a person, by amending the task, can excuse the tests that it names.
  const hasOwnTests = owners.declared || check.frozen !== undefined;
  const source = [...touched].filter((path) => roleOf(path) === 'source');
  const said = hasOwnTests ? undefined : check.noBehaviourChange;
  if (said !== undefined && source.length === 0) {
    const message = `no source changed, and the agent says that no behaviour did: ${oneLine(said, 400)}`;
    const note = { rule: 'no-behaviour-change', severity: 'note', message } as const;
    return unlessDoubted(message, [note, ...findings]);
  }
  const isDoubt = check.doubted && !hasOwnTests;
  const finding: Finding = isDoubt
    ? { rule: 'no-red-test', severity: 'suspect', message: NO_RED_TEST }
    : { rule: 'no-red-test', severity: 'error', message: WRITE_A_TEST };
  return {
    status: 'failed',
    cause: 'baseline-missing',
    summary:
      said === undefined ? summary : `${summary}; --no-behaviour-change does not hold, as ${listSome(source)} changed`,
    hint: WRITE_A_TEST,
    findings: [finding, ...findings],
    log: before.log,
  };
}

/** Says that the only evidence is tests that the base passes. Another tree's checks may be why they were red. */
export const PASSED_ON_BASE = 'passed-on-base';

function passedOnBaseNotes(tests: readonly TestId[], { baseRun }: FailToPassFacts): Finding[] {
  if (!baseRun || !isPerTest(baseRun)) return [];
  const outcome = outcomesIn(baseRun);
  const message = 'these tests pass on the base, and are red on its source only with the changed test files';
  return tests.every((test) => outcome(test) === 'passed') ? [{ rule: PASSED_ON_BASE, severity: 'note', message }] : [];
}

export function failToPassResult(check: Check, facts: FailToPassFacts): CheckResult {
  const findings = objections(check, facts);
  if (isRefuted(check, facts)) return { ...fromFindings(findings, ''), log: facts.onBase.after.log };

  const evidence = evidenceOf(check, facts);
  if (!evidence) return withoutEvidence(check, facts, findings);
  const { tests, shownBy } = evidence;
  // As when the test script compiles or lints first. Which of the tests were red is then not known.
  const summary =
    shownBy && !isPerTest(shownBy.before) && isPerTest(shownBy.after)
      ? `on the old source the test command failed before any test ran; now it passes ${plural(tests.length, 'test')}`
      : `${plural(tests.length, 'test')} went from red to green: ${describeTests(tests)}`;
  const notes = shownBy ? [...alreadyGreenNotes(shownBy), ...passedOnBaseNotes(tests, facts)] : [];
  return { ...fromFindings([...findings, ...notes], summary), tests };
}
