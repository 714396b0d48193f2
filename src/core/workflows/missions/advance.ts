import type { Decision } from '../../lifecycle/decision.js';
import { declareTasks } from '../../lifecycle/tasks/declare.js';
import { type Milestone, type Mission, missionNamed, unitsOf } from '../../state/model/mission.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { findTask, taskAt } from '../../state/selectors/tasks.js';
import { describeFailed } from '../judges/failed-work.js';
import { advanceValidation } from './validate.js';

export function advanceMissions(decision: Decision): void {
  for (const name of decision.state.workflows.openMissions)
    advanceMission(decision, missionNamed(decision.state, name));
}

/** One step. Milestones run in order: each is built, then validated, before the units of the next are declared. */
export function advanceMission(decision: Decision, mission: Mission): void {
  const milestone = mission.milestones[mission.current];
  if (!milestone) {
    decision.emit('mission.finished', { mission: mission.name });
    return;
  }
  const failure = milestone.started ? build(decision, mission, milestone) : start(decision, mission, milestone);
  if (failure !== undefined) decision.emit('mission.finished', { mission: mission.name, failure });
}

// These two return why the mission fails, if it does.

function start(decision: Decision, mission: Mission, milestone: Milestone): string | undefined {
  const refusal = declareTasks(decision, milestone.units);
  if (!refusal) decision.emit('milestone.started', { mission: mission.name, milestone: milestone.id });
  return refusal?.message;
}

function build(decision: Decision, mission: Mission, milestone: Milestone): string | undefined {
  const { state } = decision;
  const isBeingJudged = milestone.validations.some(({ verdict }) => verdict === undefined);
  if (isBeingJudged || (milestone.unlanded > 0 && state.counts.FAILED === 0)) return undefined;
  const failed = failuresOnceSettled(state, unitsOf(milestone));
  if (!failed) return undefined;
  if (failed.length === 0) return advanceValidation(decision, mission);
  return describeFailed(failed);
}

/** The failed tasks among the units and all that they wait for; `undefined` while any of those is unfinished. */
function failuresOnceSettled(state: State, units: readonly string[]): Task[] | undefined {
  const failed: Task[] = [];
  const seen = new Set<number>();
  // From the end, where the unfinished ones usually are.
  const waiting: (string | number)[] = [...units];
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    const task = typeof next === 'string' ? findTask(state, next) : taskAt(state, next);
    if (!task || task.status === 'DONE' || seen.has(task.slot)) continue;
    seen.add(task.slot);
    if (task.status === 'FAILED') failed.push(task);
    else if (task.status !== 'PENDING' || task.waitingFor === 0) return undefined;
    else for (const parent of task.parents) waiting.push(parent);
  }
  return failed.sort((a, b) => a.slot - b.slot);
}
