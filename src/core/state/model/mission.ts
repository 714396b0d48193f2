import { dictGet } from '../../base/dict.js';
import type { Rev } from '../../base/primitives.js';
import { invariant } from '../../base/refusal.js';
import type { Opinion, PlannedMilestone, ValidationVerdict } from '../../schema/events/missions.js';
import type { State } from './state.js';

/** One round of a milestone's validators, on one tree. */
export interface Validation {
  readonly seq: number;
  readonly rev: Rev;
  opinions: Opinion[];
  verdict?: ValidationVerdict;
  /** The units that were declared to fix what it found. */
  fixes: string[];
}

export interface Milestone extends PlannedMilestone {
  started: boolean;
  /** How many of its units have yet to land. A counter, so that no step has to scan them. */
  unlanded: number;
  validations: Validation[];
  passed?: { seq: number; unjudged?: string };
}

export interface Mission {
  readonly name: string;
  readonly title?: string;
  readonly seq: number;
  readonly milestones: Milestone[];
  /** The index of the first milestone that has not passed. */
  current: number;
  /** The `seq` of the event that last reopened it. */
  reopenedAt: number;
  ending?: { tree: string; failure?: string };
}

export function findMission(state: State, name: string): Mission | undefined {
  return dictGet(state.workflows.missions, name);
}

export function missionNamed(state: State, name: string): Mission {
  return invariant(findMission(state, name), 'the mission was opened');
}

export function milestoneOf(mission: Mission): Milestone {
  return invariant(mission.milestones[mission.current], 'the mission has a milestone under way');
}

export function lastValidation(milestone: Milestone): Validation {
  return invariant(milestone.validations.at(-1), 'the validators were asked');
}

export function fixesOf(milestone: Milestone): string[] {
  return milestone.validations.flatMap(({ fixes }) => fixes);
}

/** With its fix units. */
export function unitsOf(milestone: Milestone): string[] {
  return [...milestone.units.map(({ id }) => id), ...fixesOf(milestone)];
}

/** Ids name folders, which some file systems do not tell apart by case. */
export function unitKey(id: string): string {
  return id.toLowerCase();
}

/** The name of the mission that has this unit, in a milestone that may not have started yet. */
export function missionWith(state: State, unit: string): string | undefined {
  return dictGet(state.workflows.units, unitKey(unit));
}
