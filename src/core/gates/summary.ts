import type { State } from '../state.js';
import { taskCount } from '../tasks/select.js';
import { COURSE_FILE, publicationOf } from './publishing/state.js';
import { inOrder } from './state.js';

/** Why a run is DONE, with what a reader might otherwise take for granted. */
export function summaryOfSuccess(state: State): string {
  const milestones = inOrder(state.gates.missions).flatMap((mission) => mission.milestones);
  const unjudged = new Set(milestones.flatMap(({ passed }) => passed?.unjudged ?? []));
  const { locations, doubt } = publicationOf(state) ?? {};
  const places = [`${COURSE_FILE} in the run's folder`, locations?.branch, locations?.command].filter(Boolean);
  const parts = [
    taskCount(state) > 0 ? 'every task is DONE' : 'the run had no tasks',
    unjudged.size > 0 && `only the Validator's deterministic floor ran where ${[...unjudged].join(', and where ')}`,
    `the course is ${places.join(', and at ')}`,
    doubt && 'whether the publish command took it is not known',
  ];
  return parts.filter(Boolean).join('; ');
}
