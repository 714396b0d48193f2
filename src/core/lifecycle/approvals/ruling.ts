import type { Approval, ApprovalKind, Grant, Ruling } from '../../schema/events/approvals.js';
import { isKnownFailure } from '../../schema/values/base-failures.js';
import { taskById } from '../../state/selectors/tasks.js';
import type { Decision } from '../decision.js';
import { releaseKnownFailures } from './known-failures.js';

const GRANTS: Record<ApprovalKind, Grant[]> = {
  tier: ['clearance'],
  council: ['clearance'],
  escalation: ['attempts'],
  blocked: [],
  finding: ['waiver'],
  budget: [],
  gate: [],
};

export function rulingOn({ task, gate, kind, digest }: Approval, by: string, reason: string | undefined): Ruling {
  return { task, gate, kind, digest, by, reason };
}

export function grant(decision: Decision, ruling: Ruling): void {
  decision.emit('approval.granted', { ...ruling, grants: GRANTS[ruling.kind] });
}

/** What a person says with an approval goes into later prompts, unless it is only about publishing. */
export function approve(decision: Decision, ruling: Ruling): void {
  const guidance: Grant[] = ruling.gate === 'publish' ? [] : ['guidance'];
  const asked = ruling.task === undefined ? undefined : taskById(decision.state, ruling.task).approval;
  const forRun: Grant[] = asked?.waives?.findings.some(isKnownFailure) ? ['known-failures'] : [];
  decision.emit('approval.granted', { ...ruling, grants: [...GRANTS[ruling.kind], ...guidance, ...forRun] });
  if (forRun.length > 0) releaseKnownFailures(decision);
}

export function reject(decision: Decision, ruling: Ruling): void {
  decision.emit('approval.rejected', ruling);
}
