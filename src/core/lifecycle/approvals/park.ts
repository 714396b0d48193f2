import { digestOf } from '../../base/digest.js';
import type { Approval, ApprovalKind } from '../../schema/events/approvals.js';
import type { TaskDefinition, Tier } from '../../schema/values/task-definition.js';
import { PARKING_MARKERS } from '../../schema/values/task-definition.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { taskById } from '../../state/selectors/tasks.js';
import type { Decision } from '../decision.js';

/**
 * Binds an answer to one question: to what it would approve, to its words, and to the line that asks it (the one after
 * `state`). The part before the dot is the digest of `about`, which in format 1 was the whole digest.
 */
export function questionDigest(
  state: State,
  about: unknown,
  { kind, reason }: Pick<Approval, 'kind' | 'reason'>,
): string {
  return `${digestOf(about)}.${digestOf({ kind, reason, seq: state.last.seq + 1 })}`;
}

export function park(
  decision: Decision,
  id: string,
  kind: ApprovalKind,
  reason: string,
  waives?: Approval['waives'],
): void {
  const { state } = decision;
  const digest = questionDigest(state, waives ?? taskById(state, id).definition, { kind, reason });
  decision.emit('approval.requested', { task: id, kind, reason, digest, waives });
}

export function tierOf(state: Pick<State, 'scope'>, definition: TaskDefinition): Tier {
  return definition.tier ?? state.scope.settings.defaultTier;
}

/** Who must approve the task before any work on it, and why. */
export function clearanceFor(
  state: Pick<State, 'scope'>,
  definition: TaskDefinition,
): Pick<Approval, 'kind' | 'reason'> | undefined {
  const marker = definition.markers?.find((name) => PARKING_MARKERS.includes(name));
  if (marker) return { kind: 'tier', reason: `it has the ${marker} marker` };
  const tier = tierOf(state, definition);
  if (tier === 'T4') return { kind: 'tier', reason: 'its tier is T4' };
  return tier === 'T3' ? { kind: 'council', reason: 'its tier is T3, which needs the council or a person' } : undefined;
}

/** The clearance that the task needs and does not have for its present definition. */
function missingClearance(state: State, task: Task): ReturnType<typeof clearanceFor> {
  const needed = clearanceFor(state, task.definition);
  if (!needed || task.cleared !== digestOf(task.definition)) return needed;
  // An amendment of `defaultTier` may since have raised the task above what the council may approve.
  return needed.kind === 'tier' && task.clearedAs === 'council' ? needed : undefined;
}

/**
 * Parks a task instead of letting an attempt start without clearance, and says whether it did. Most tasks are parked
 * when they are declared, but one may be imported as FAILED, or be under way when an amendment raises its tier.
 */
export function stopsForClearance(decision: Decision, task: Task): boolean {
  const missing = missingClearance(decision.state, task);
  if (missing) park(decision, task.definition.id, missing.kind, missing.reason);
  return missing !== undefined;
}

export function parkIfUncleared(decision: Decision, task: Task): void {
  if (task.status === 'PENDING') stopsForClearance(decision, task);
}
