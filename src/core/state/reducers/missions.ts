import { dictSet } from '../../base/dict.js';
import type { Reducers } from '../../base/schema-table.js';
import type { missionEvents } from '../../schema/events/missions.js';
import { lastValidation, type Milestone, milestoneOf, missionNamed, missionWith, unitKey } from '../model/mission.js';
import type { State } from '../model/state.js';
import { taskById } from '../selectors/tasks.js';

const milestoneIn = (state: State, mission: string): Milestone => milestoneOf(missionNamed(state, mission));

export const missionReducers: Reducers<typeof missionEvents, State> = {
  'mission.opened'(state, { mission: name, title, milestones: planned }, { seq }) {
    const { workflows } = state;
    const milestones = planned.map((milestone) => ({ ...milestone, started: false, unlanded: 0, validations: [] }));
    dictSet(workflows.missions, name, { name, title, seq, milestones, current: 0, reopenedAt: 0 });
    workflows.openMissions.push(name);
    for (const { id, fulfills = [] } of planned.flatMap(({ units }) => units)) {
      dictSet(workflows.units, unitKey(id), name);
      for (const assertion of fulfills) dictSet(workflows.fulfillers, assertion, id);
    }
  },

  'milestone.started'(state, { mission }) {
    const milestone = milestoneIn(state, mission);
    milestone.started = true;
    milestone.unlanded = milestone.units.length;
  },

  'validation.started'(state, { mission, rev }, { seq }) {
    milestoneIn(state, mission).validations.push({ seq, rev, opinions: [], fixes: [] });
  },

  'validator.answered'(state, { mission, opinion }) {
    lastValidation(milestoneIn(state, mission)).opinions.push(opinion);
  },

  'validation.finished'(state, { mission, verdict }) {
    lastValidation(milestoneIn(state, mission)).verdict = verdict;
  },

  'milestone.reworked'(state, { mission, unit }) {
    const milestone = milestoneIn(state, mission);
    lastValidation(milestone).fixes.push(unit);
    milestone.unlanded = 1;
    dictSet(state.workflows.units, unitKey(unit), mission);
  },

  'milestone.passed'(state, { mission, unjudged }, { seq }) {
    milestoneIn(state, mission).passed = { seq, unjudged };
    missionNamed(state, mission).current++;
  },

  'milestone.reopened'(state, { mission: name, milestone: id }) {
    const mission = missionNamed(state, name);
    mission.current = mission.milestones.findIndex((milestone) => milestone.id === id);
    mission.ending = undefined;
    milestoneOf(mission).passed = undefined;
    state.workflows.openMissions.push(name);
  },

  'mission.finished'(state, { mission, failure }) {
    const { workflows } = state;
    missionNamed(state, mission).ending = { tree: state.head.tree, failure };
    workflows.openMissions = workflows.openMissions.filter((name) => name !== mission);
    if (failure !== undefined) workflows.failedMissions.push(mission);
  },
};

export function countLanding(state: State, task: string): void {
  // Its first landing was counted, and its milestone may have passed since.
  if (taskById(state, task).reopened) return;
  const name = missionWith(state, task);
  const mission = name === undefined ? undefined : missionNamed(state, name);
  const milestone = mission?.milestones[mission.current];
  if (milestone) milestone.unlanded--;
}

/** Each fails again at once, unless its cause is gone. */
export function reopenMissions(state: State, seq: number): void {
  for (const name of state.workflows.failedMissions) {
    Object.assign(missionNamed(state, name), { ending: undefined, reopenedAt: seq });
    state.workflows.openMissions.push(name);
  }
  state.workflows.failedMissions = [];
}
