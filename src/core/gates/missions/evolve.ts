import { dictSet } from '../../collections/dict.js';
import type { Reducers } from '../../journal/schema.js';
import type { State } from '../../state.js';
import { taskById } from '../../tasks/select.js';
import type { missionEvents } from './events.js';
import { lastValidation, type Milestone, milestoneOf, missionNamed, missionWith, unitKey } from './state.js';

const milestoneIn = (state: State, mission: string): Milestone => milestoneOf(missionNamed(state, mission));

export const missionReducers: Reducers<typeof missionEvents, State> = {
  'mission.opened'(state, { mission: name, title, milestones: planned }, { seq }) {
    const { gates } = state;
    const milestones = planned.map((milestone) => ({ ...milestone, started: false, unlanded: 0, validations: [] }));
    dictSet(gates.missions, name, { name, title, seq, milestones, current: 0, reopenedAt: 0 });
    gates.openMissions.push(name);
    for (const { id, fulfills = [] } of planned.flatMap(({ units }) => units)) {
      dictSet(gates.units, unitKey(id), name);
      for (const assertion of fulfills) dictSet(gates.claims, assertion, id);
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
    dictSet(state.gates.units, unitKey(unit), mission);
  },

  'milestone.passed'(state, { mission, unjudged }, { seq }) {
    milestoneIn(state, mission).passed = { seq, unjudged };
    missionNamed(state, mission).current++;
  },

  'mission.finished'(state, { mission, failure }) {
    const { gates } = state;
    missionNamed(state, mission).ending = { tree: state.head.tree, failure };
    gates.openMissions = gates.openMissions.filter((name) => name !== mission);
    if (failure !== undefined) gates.failedMissions.push(mission);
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
  for (const name of state.gates.failedMissions) {
    Object.assign(missionNamed(state, name), { ending: undefined, reopenedAt: seq });
    state.gates.openMissions.push(name);
  }
  state.gates.failedMissions = [];
}
