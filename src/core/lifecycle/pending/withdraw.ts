import type { Halt } from '../../schema/events/runs.js';
import { effectOfPhase } from '../../state/model/attempt.js';
import { findPending } from '../../state/model/effect.js';
import { effectOfExamination } from '../../state/model/examination.js';
import { taskById } from '../../state/selectors/tasks.js';
import type { Decision } from '../decision.js';

/** Withdraws those of the effects that are still pending. Whoever runs one stops it, and its result is refused. */
export function withdraw(decision: Decision, ...effects: (number | undefined)[]): void {
  for (const effect of effects) {
    const pending = effect === undefined ? undefined : findPending(decision.state, effect);
    if (pending) decision.emit('effect.withdrawn', { effect: pending.id, task: pending.request.task });
  }
}

/** Stops all that is under way for a task. */
export function withdrawWork(decision: Decision, id: string): void {
  const { attempt, replanning, examination } = taskById(decision.state, id);
  const ofCandidates = attempt?.candidates.flatMap(({ call, trial }) => [call, trial]) ?? [];
  const ofAttempt = attempt ? [effectOfPhase(attempt), attempt.unmergedTrial] : [];
  withdraw(decision, replanning, ...ofCandidates, ...ofAttempt, effectOfExamination(examination));
}

/** Ends a task's attempt, if it has one, without counting it. */
export function voidAttempt(decision: Decision, id: string, why: Halt): void {
  withdrawWork(decision, id);
  const { attempt } = taskById(decision.state, id);
  if (attempt) decision.emit('attempt.voided', { task: id, attempt: attempt.number, why });
}
