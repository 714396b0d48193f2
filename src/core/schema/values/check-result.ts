import * as z from 'zod';
import { Argv, BlobId, Count, Json, ObjectId } from '../../base/primitives.js';

export const SHOWN_OUTPUT_CHARS = 4000;

/** A test's identity across runs. `file` is relative to the project, and empty where the runner cannot tell. */
export const TestId = z.strictObject({ file: z.string(), name: z.string() });
export type TestId = z.infer<typeof TestId>;

export const Finding = z.strictObject({
  rule: z.string(),
  /** `error` fails the attempt. `suspect` needs an examiner's ruling or a person's waiver. The other two only inform. */
  severity: z.enum(['error', 'suspect', 'warning', 'note']),
  /** Marks a `suspect` finding on which no examiner may rule: it concerns the harness, or tests that the task names. */
  personOnly: z.literal(true).optional(),
  file: z.string().optional(),
  line: z.int().min(1).optional(),
  /** What is wrong and what to do about it. It goes into the next prompt. */
  message: z.string(),
});
export type Finding = z.infer<typeof Finding>;

/** The per-test results of the test command on a tree, kept so that no tree's suite runs twice. */
export const SuiteRecord = z.strictObject({ tree: ObjectId, report: BlobId });
export type SuiteRecord = z.infer<typeof SuiteRecord>;

export const CheckResult = z.strictObject({
  /** `errored` is a fault of the environment: it is never a pass, and uses none of the agent's attempts. */
  status: z.enum(['passed', 'failed', 'errored', 'not-applicable']),
  /** One line. */
  summary: z.string(),
  /** The causes that have an exit code of their own, and a workspace that changed under the check. */
  cause: z.enum(['mutation-tool-missing', 'baseline-missing', 'formal-tool-missing', 'source-changed']).optional(),
  /** For a person, when the check errored. */
  hint: z.string().optional(),
  findings: z.array(Finding).optional(),
  /** The first failures in the output, and its end. It goes into the next prompt. */
  output: z.string().optional(),
  log: BlobId.optional(),
  command: Argv.optional(),
  exitCode: z.int().optional(),
  signal: z.string().optional(),
  /** The mutation score, from 0 to 1. */
  score: z.number().optional(),
  /** The tests that the result is about: those frozen red, or those turned green. */
  tests: z.array(TestId).optional(),
  /** Red tests that belong to another unfinished task. */
  excused: z.array(z.strictObject({ task: z.string(), test: TestId })).optional(),
  /** What else the check measured, for readers of the evidence. No rule reads it. */
  details: z.record(z.string(), Json).optional(),
});
export type CheckResult = z.infer<typeof CheckResult>;

/** A result as the journal keeps it. */
export const CheckRecord = z.strictObject({
  result: CheckResult,
  suites: z.array(SuiteRecord).optional(),
  durationMs: Count,
});
export type CheckRecord = z.infer<typeof CheckRecord>;

export const isBlocking = ({ severity }: Finding): boolean => severity === 'error' || severity === 'suspect';

/** A finding that only the task's meaning can settle, and on which an examiner may rule. */
export const isDoubt = ({ severity, personOnly }: Finding): boolean => severity === 'suspect' && !personOnly;

/** Line numbers change when work is merged, so they are ignored in matching a waiver or a ruling. */
export function isSameFinding(a: Finding, b: Finding): boolean {
  return a.rule === b.rule && a.file === b.file && a.message === b.message;
}

export function markForPerson(finding: Finding): Finding {
  return finding.severity === 'suspect' ? { ...finding, personOnly: true } : finding;
}

/** The result that a list of findings amounts to. */
export function fromFindings(findings: readonly Finding[], summaryIfClean: string): CheckResult {
  const blocking = findings.filter(isBlocking);
  const [first] = blocking;
  const kept = findings.length > 0 ? { findings: [...findings] } : {};
  if (!first) return { status: 'passed', summary: summaryIfClean, ...kept };
  const more = blocking.length > 1 ? ` (and ${blocking.length - 1} more)` : '';
  return { status: 'failed', summary: `${describeFinding(first)}${more}`, ...kept };
}

export function describeFinding({ file, line, message }: Pick<Finding, 'file' | 'line' | 'message'>): string {
  if (!file) return message;
  return `${file}${line ? `:${line}` : ''}: ${message}`;
}

/** Whether the result fails only because of suspect findings, which running cannot settle. */
export function needsPerson(result: CheckResult): boolean {
  const severities = new Set(result.findings?.map((finding) => finding.severity));
  return result.status === 'failed' && severities.has('suspect') && !severities.has('error');
}

/** Checks continue after a suspect finding, so that a person is only asked about work that otherwise passes. */
export function stopsChecking(result: CheckResult): boolean {
  return result.status === 'errored' || (result.status === 'failed' && !needsPerson(result));
}
