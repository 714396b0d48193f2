import type { Approval, ApprovalKind, Grant, Ruling } from '../../schema/events/approvals.js';
import type { Decision } from '../decision.js';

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
  decision.emit('approval.granted', { ...ruling, grants: [...GRANTS[ruling.kind], ...guidance] });
}

export function reject(decision: Decision, ruling: Ruling): void {
  decision.emit('approval.rejected', ruling);
}
