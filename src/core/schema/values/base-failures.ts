import { showCommand } from '../../base/text.js';
import type { CheckResult, Finding } from './check-result.js';
/** The rule of the doubt that a gate fails, but only in tests or complaints that the base fails too. */
export const KNOWN_FAILURE = 'known-failure';
/** The rule of the warning that a gate fails just as it does on the base, in a way that nothing can excuse. */
export const SAME_AS_BASE = 'same-as-base';
/** The rule of the note that a gate which is red on the base runs on another Node or Python than the project names. */
export const WRONG_RUNTIME = 'wrong-runtime';

export const TIMEOUT_EXIT_CODE = 124;
/** A shell's codes for a program that it cannot run, and cannot find. */
const NOT_RUN_EXIT_CODES = [126, 127];

type WithFindings = Pick<CheckResult, 'findings'> | undefined;

export const isKnownFailure = ({ rule }: Finding): boolean => rule === KNOWN_FAILURE;
export const knownFailuresIn = (result: WithFindings): Finding[] => result?.findings?.filter(isKnownFailure) ?? [];
export const failsAsBase = (result: WithFindings): boolean =>
  result?.findings?.some(({ rule }) => rule === SAME_AS_BASE) ?? false;

/** A summary, with what may be the cause of a red base. */
export function withRuntime(summary: string, ...results: readonly WithFindings[]): string {
  const note = results.flatMap((result) => result?.findings ?? []).find(({ rule }) => rule === WRONG_RUNTIME);
  return note ? `${summary}; ${note.message}` : summary;
}

/** The command did not get as far as judging the tree. */
export function gaveNoVerdict({ exitCode = 1, signal }: Pick<CheckResult, 'exitCode' | 'signal'>): boolean {
  return signal !== undefined || exitCode === TIMEOUT_EXIT_CODE || NOT_RUN_EXIT_CODES.includes(exitCode);
}

/** What a person can do about a gate that fails on the base, and that nothing can excuse. */
export function remedyFor(gate: string, { exitCode = 1 }: Pick<CheckResult, 'exitCode'>): string {
  const amend = 'in the config and run `alembic amend`';
  if (exitCode === TIMEOUT_EXIT_CODE) return `raise "gateTimeoutSeconds" ${amend}`;
  if (NOT_RUN_EXIT_CODES.includes(exitCode)) return `install the program that it lacks, or set "setup" ${amend}`;
  const report = gate === 'test' ? ', or a "testReport" so that single tests can be excused,' : '';
  return `mend the base in a task of its own, or name another command${report} ${amend}`;
}

export function knownFailure(command: readonly string[], what: string): Finding {
  const message = `\`${showCommand(command)}\` already fails on the base: ${what}`;
  return { rule: KNOWN_FAILURE, severity: 'suspect', message };
}

/** A failed gate's result when it has nothing but known failures. */
export function asKnown(gate: CheckResult, findings: Finding[]): CheckResult {
  const known = findings.filter(isKnownFailure).map(({ message }) => message);
  return { ...gate, status: 'failed', summary: known.join('; '), findings };
}

export function withSameAsBase(gate: string, result: CheckResult): CheckResult {
  const message = `${gate} already fails in this way on the base. Unless the task is to mend that, a person must ${remedyFor(gate, result)}`;
  return { ...result, findings: [...(result.findings ?? []), { rule: SAME_AS_BASE, severity: 'warning', message }] };
}
