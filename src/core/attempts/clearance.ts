import { missingClearance, park } from '../approvals/park.js';
import type { Decision } from '../decision.js';
import type { Task } from '../tasks/state.js';

/**
 * Parks a task instead of letting an attempt start without clearance, and says whether it did. Most tasks are parked
 * when they are declared, but one may be imported as FAILED, or be under way when an amendment raises its tier.
 */
export function stopsForClearance(decision: Decision, task: Task): boolean {
  const missing = missingClearance(decision.state, task);
  if (missing) park(decision, task.definition.id, missing.kind, missing.reason);
  return missing !== undefined;
}
