import type { Decision } from '../../lifecycle/decision.js';
import { type Milestone, unitsOf } from '../../state/model/mission.js';
import type { State } from '../../state/model/state.js';
import { inOrder } from '../../state/model/workflows.js';
import { isReworkedSince } from '../../state/selectors/notes.js';
import { findTask } from '../../state/selectors/tasks.js';
/** Whether a person has had one of its units reworked since its validators last saw it. */
export function isOutdated(state: State, milestone: Milestone): boolean {
  const last = milestone.validations.at(-1);
  const units = unitsOf(milestone).flatMap((id) => findTask(state, id) ?? []);
  return last !== undefined && units.some((unit) => isReworkedSince(unit, last.seq));
}

/** For a run whose missions have all passed. Returns whether a milestone has to be validated again. */
export function reopenOutdatedMilestone(decision: Decision): boolean {
  const { state } = decision;
  for (const { name, milestones } of inOrder(state.workflows.missions)) {
    const outdated = milestones.find((one) => one.passed?.unjudged === undefined && isOutdated(state, one));
    if (!outdated) continue;
    decision.emit('milestone.reopened', { mission: name, milestone: outdated.id });
    return true;
  }
  return false;
}
