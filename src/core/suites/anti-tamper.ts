import { type CheckResult, Finding, fromFindings } from '../checks/result.js';
import { isTestSide, roleOf } from './paths.js';

const SEVERITIES = Finding.shape.severity.options;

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

/** A project's first tests have no predecessors, and most runners fail when they find none. */
export function hadTests(baseFiles: readonly string[], changes: readonly Change[]): boolean {
  const addsTests = changes.some(({ status, path }) => status === 'added' && isTestSide(path));
  return baseFiles.some((path) => roleOf(path) === 'test' || path.endsWith('.rs')) || !addsTests;
}

export function antiTamperVerdict(findings: readonly Finding[]): CheckResult {
  const distinct = [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
  const gravestFirst = distinct.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return fromFindings(gravestFirst, "the base's tests and rules still hold");
}
