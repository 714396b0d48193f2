import type { Failure } from '../../schema/events/attempts.js';
import type { CheckDefinition } from '../../schema/values/check-definition.js';
import type { CheckResult } from '../../schema/values/check-result.js';
import { checkName } from '../../schema/values/gates.js';
import { failureSignature } from './signature.js';

const KEPT_FINDINGS = 50;

export function failure(check: string, summary: string, output?: string): Failure {
  // An idle agent's words differ each time, so they are left out of the signature.
  const essence = check === 'no-change' ? '' : `${summary}\n${output ?? ''}`;
  return { check, summary, output, signature: failureSignature(check, essence) };
}

function proofGateMessage(unit: string, command: string): string {
  return `Proof Gate failed: unit=${unit} command=${command}`;
}

export function checkFailure(task: string, check: CheckDefinition, result: CheckResult): Failure {
  const why = result.exitCode === 0 ? result.summary : `exit ${result.exitCode}`;
  const summary = check.kind === 'proof' ? `${proofGateMessage(task, check.command)} (${why})` : result.summary;
  const findings = result.findings?.filter((finding) => finding.severity !== 'note').slice(0, KEPT_FINDINGS);
  const { output, log, exitCode, cause } = result;
  return { ...failure(checkName(check), summary, output), findings, log, exitCode, cause };
}
