// Missions as a plan sees them: `h.mission`.

import type { Json } from '../../base/primitives.js';
import { isRefusal, type Refusal } from '../../base/refusal.js';
import type { Decision } from '../../lifecycle/decision.js';
import { findMission, missionNamed, unitsOf } from '../../state/model/mission.js';
import type { State } from '../../state/model/state.js';
import { advanceMission } from './advance.js';
import { layOut } from './lay-out.js';
import type { MissionSpec } from './spec.js';

export type MissionOutcome = { ok: true; value: Json } | { ok: false; message: string };

/** Nothing is emitted before a refusal. A mission that was opened before is left as it is. */
export function openMission(decision: Decision, name: string, spec: MissionSpec): Refusal | undefined {
  if (findMission(decision.state, name)) return undefined;
  const milestones = layOut(decision.state, spec);
  if (isRefusal(milestones)) return milestones;
  decision.emit('mission.opened', { mission: name, title: spec.title, milestones });
  advanceMission(decision, missionNamed(decision.state, name));
  return undefined;
}

/** A failure is undone when the run is resumed, or a rejected task is proposed again. */
export function missionOutcome(state: State, name: string): MissionOutcome | undefined {
  const mission = findMission(state, name);
  if (!mission?.ending) return undefined;
  const { tree, failure } = mission.ending;
  if (failure !== undefined) return { ok: false, message: failure };
  const units = mission.milestones.flatMap(unitsOf).map((id) => ({ id, status: 'DONE' }));
  return { ok: true, value: { tree, units } };
}
