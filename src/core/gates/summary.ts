import type { State } from '../state.js';
import { taskCount } from '../tasks/select.js';
import { inOrder } from './state.js';

/** Why a run is DONE, with what a reader might otherwise take for granted. */
export function summaryOfSuccess(state: State): string {
  const milestones = inOrder(state.gates.missions).flatMap((mission) => mission.milestones);
  const unjudged = new Set(milestones.flatMap(({ passed }) => passed?.unjudged ?? []));
  const summary = taskCount(state) > 0 ? 'every task is DONE' : 'the run had no tasks';
  if (unjudged.size === 0) return summary;
  return `${summary}; only the Validator's deterministic floor ran where ${[...unjudged].join(', and where ')}`;
}
