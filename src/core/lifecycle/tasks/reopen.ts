import type { Failure } from '../../schema/events/attempts.js';
import type { CheckDefinition } from '../../schema/values/check-definition.js';
import type { Task } from '../../state/model/task.js';
import { park } from '../approvals/park.js';
import type { Decision } from '../decision.js';

export interface CleanFailure {
  readonly reason: string;
  readonly check: CheckDefinition;
  readonly failure: Failure;
  readonly trial: number;
}

/** The failure uses one of the task's attempts, so tasks that keep breaking each other's work reach a person. */
export function reopenForFailure(decision: Decision, task: Task, broken: CleanFailure): void {
  const { id } = task.definition;
  const { reason, check, failure, trial } = broken;
  const { maxAttempts } = decision.state.scope.settings.verification.loop;
  const used = task.failures.length + 1;
  const isCapped = used >= maxAttempts;
  const verdict = {
    task: id,
    // An imported task had its attempt elsewhere.
    attempt: Math.max(1, task.attempts),
    action: isCapped ? 'ESCALATE' : 'CONTINUE',
    reason: isCapped ? `all ${maxAttempts} attempts are used` : `${used} of ${maxAttempts} attempts used`,
    saturated: false,
    counted: true,
    trial,
    failure,
  } as const;
  decision.emit('task.reopened', { task: id, reason, check, verdict });
  if (isCapped) park(decision, id, 'escalation', `${verdict.reason}: ${reason}`);
}
