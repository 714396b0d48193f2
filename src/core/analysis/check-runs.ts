import type { CheckRun } from '../schema/events/checks.js';
import type { CheckDefinition, CheckKind } from '../schema/values/check-definition.js';
import type { CheckResult } from '../schema/values/check-result.js';
import { stopsChecking } from '../schema/values/check-result.js';

const GATES: readonly CheckKind[] = ['build', 'test', 'lint', 'proof', 'type'];

/** A gate is a check that runs one of the project's own commands. */
export const isGate = (kind: CheckKind): boolean => GATES.includes(kind);

export function endsAtFailedGate(runs: readonly CheckRun[]): boolean {
  const last = runs.at(-1);
  return GATES.some((kind) => kind === last?.kind) && last?.result.status === 'failed' && stopsChecking(last.result);
}

/** A known result is reused, except the build's: the later checks need the files that it makes. */
export function mustRun({ kind }: CheckDefinition, isKnown: boolean): boolean {
  return !isKnown || kind === 'build';
}

/** Reports a result that concerns the whole trial as that of its first check, so that no later check counts. */
export function asFirstCheck(first: CheckDefinition | undefined, result: CheckResult): CheckRun[] {
  return [{ check: 0, kind: first?.kind ?? '', result, durationMs: 0 }];
}

/** A failed set-up is the work's fault only if set-up succeeds on the base. */
export function setupResult(failure: CheckResult, succeedsOnBase: boolean): CheckResult {
  return { ...failure, status: succeedsOnBase ? 'failed' : 'errored' };
}

/** The result of a gate that failed, and then passed on the same tree. */
export function asFlake(first: CheckResult, second: CheckResult): CheckResult {
  const message = `${first.summary}, and passed when it was run again: flaky`;
  return { ...second, findings: [...(second.findings ?? []), { rule: 'flaky', severity: 'warning', message }] };
}
