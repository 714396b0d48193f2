import { clearanceFor, park } from '../approvals/park.js';
import type { Decision } from '../decision.js';
import { digestOf } from '../digest.js';
import type { Task } from '../tasks/state.js';

/**
 * Parks a task instead of letting an attempt start without clearance, and says whether it did. Most tasks are parked
 * when they are declared, but one may be imported as FAILED, or be under way when an amendment raises its tier.
 */
export function stopsForClearance(decision: Decision, { definition, cleared }: Task): boolean {
  const needed = clearanceFor(decision.state, definition);
  if (!needed || cleared === digestOf(definition)) return false;
  park(decision, definition.id, needed.kind, needed.reason);
  return true;
}
