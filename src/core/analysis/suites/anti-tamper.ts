import type { Baseline } from '../../schema/values/check-definition.js';
import { type CheckResult, Finding, fromFindings, markForPerson } from '../../schema/values/check-result.js';
import { matching } from '../paths/owners.js';
import { isTestSide, roleOf } from '../paths/paths.js';

const SEVERITIES = Finding.shape.severity.options;

const TAKES_TEST_OUT = [
  'test-removed',
  'test-skipped',
  'test-missing',
  'test-not-collected',
  'failing-test-dropped',
  'assertion-loosened',
];

interface Terms {
  /** The task's `tests`. */
  readonly tests?: readonly string[];
  readonly frozen?: Baseline;
  readonly editsOnly?: boolean;
}

interface Change {
  readonly status: string;
  readonly path: string;
  readonly oldPath: string;
}

export function editedRules(rules: readonly string[], changed: readonly string[]): Finding[] {
  const message =
    'sets the rules that this work is judged by; undo the edit, or ask a person to `alembic amend` the run';
  const edited = changed.filter((path) => rules.includes(path));
  return edited.map((file) => ({ rule: 'rules-edited', severity: 'error', file, message }));
}

/** Whether the base has tests to rerun. Most runners fail when they find none. */
export function hadTests(baseFiles: readonly string[], changes: readonly Change[]): boolean {
  const addsTests = changes.some(({ status, path }) => status === 'added' && isTestSide(path));
  return baseFiles.some((path) => roleOf(path) === 'test' || path.endsWith('.rs')) || !addsTests;
}

/**
 * Adjusts a finding's severity. Only a person may excuse changes to the tests that a task names. A weak new test is
 * harmless if no test has to turn green.
 */
function adjustSeverity(finding: Finding, { tests = [], frozen, editsOnly }: Terms): Finding {
  const { rule, file = '', severity } = finding;
  if (editsOnly && rule === 'test-asserts-nothing') return { ...finding, severity: 'warning' };
  const isNamed = matching(tests)(file) || frozen?.tests.some((test) => test.file === file && file !== '');
  if (isNamed && severity === 'suspect' && TAKES_TEST_OUT.includes(rule)) return { ...finding, severity: 'error' };
  return isNamed ? markForPerson(finding) : finding;
}

export function antiTamperResult(findings: readonly Finding[], terms: Terms = {}): CheckResult {
  const distinct = [
    ...new Map(findings.map((finding) => [JSON.stringify(finding), adjustSeverity(finding, terms)])).values(),
  ];
  const gravestFirst = distinct.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return fromFindings(gravestFirst, "the base's tests and rules still hold");
}

/** Joins the comparisons with each side of a merge. A test that is new to only one side was written by the other. */
export function findingsOfSides(sides: readonly (readonly Finding[])[]): Finding[] {
  const isNewToAll = (finding: Finding): boolean =>
    sides.every((side) =>
      side.some(({ rule, file, line }) => rule === finding.rule && file === finding.file && line === finding.line),
    );
  return sides.flat().filter((finding) => finding.rule !== 'test-asserts-nothing' || isNewToAll(finding));
}
