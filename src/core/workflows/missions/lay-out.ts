import { type Refusal, refuse } from '../../base/refusal.js';
import { assertionId } from '../../formats/contract.js';
import { findGraphFault } from '../../formats/dag/graph.js';
import { findTasksFault } from '../../lifecycle/tasks/declare.js';
import type { PlannedMilestone } from '../../schema/events/missions.js';
import type { TaskDefinition } from '../../schema/values/task-definition.js';
import { missionWith, unitKey } from '../../state/model/mission.js';
import type { State } from '../../state/model/state.js';
import { findTask } from '../../state/selectors/tasks.js';
import { fulfilmentChecker } from './coverage.js';
import type { MissionSpec, UnitSpec } from './spec.js';

/** Leaves room for a number within the longest id. */
const STEM_CHARS = 90;

const isTaken = (state: State, id: string): boolean =>
  missionWith(state, id) !== undefined || findTask(state, id) !== undefined;

/** The id itself, unless another mission has it. A new id also avoids the keys in `spoken`. */
export function freeId(state: State, wanted: string, spoken: ReadonlySet<string> = new Set()): string {
  if (!isTaken(state, wanted)) return wanted;
  for (let number = 2; ; number++) {
    const id = `${wanted.slice(0, STEM_CHARS)}-${number}`;
    if (!isTaken(state, id) && !spoken.has(unitKey(id))) return id;
  }
}

function definitionOf(state: State, { title, prompt, dependsOn, fulfills, ...rest }: UnitSpec): TaskDefinition {
  return {
    ...rest,
    title: title || rest.id,
    prompt: prompt ?? null,
    dependsOn: [...new Set(dependsOn)],
    heldOut: state.scope.plan?.heldOut?.find(({ unit }) => unit === rest.id)?.files,
    fulfills: fulfills && [...new Set(fulfills.map(assertionId))],
  };
}

function milestonesOf(state: State, spec: MissionSpec): PlannedMilestone[] {
  const milestones = spec.milestones ?? [{ units: spec.units ?? [] }];
  return milestones.map(({ id, units, skipScrutiny, skipUserTesting }, place) => ({
    id: id ?? `m${place + 1}`,
    units: units.map((unit) => definitionOf(state, unit)),
    validators: [
      ...((skipScrutiny ?? spec.skipScrutiny) ? [] : ['scrutiny' as const]),
      ...((skipUserTesting ?? spec.skipUserTesting) ? [] : ['user-testing' as const]),
    ],
  }));
}

interface Placed {
  readonly unit: TaskDefinition;
  readonly milestone: number;
  /** Within the argument of `h.mission`. */
  readonly path: string;
}

function located(refusal: Refusal, path: string | undefined): Refusal {
  return { ...refusal, message: `${path}: ${refusal.message}` };
}

function findUnitFault(state: State, placed: readonly Placed[]): Refusal | undefined {
  const milestones = new Map(placed.map(({ unit, milestone }) => [unit.id, milestone]));
  // A task that the run already has cannot be part of a cycle with these.
  const isEarlier = (id: string): boolean => !milestones.has(id) && findTask(state, id) !== undefined;
  const units = placed.map(({ unit }) => ({ ...unit, dependsOn: unit.dependsOn.filter((id) => !isEarlier(id)) }));
  const fault = findGraphFault(units);
  if (fault) return located(fault.refusal, `${placed[fault.place]?.path}.${fault.field}`);

  const findFulfilmentFault = fulfilmentChecker(state);
  for (const { unit, milestone, path } of placed) {
    const later = unit.dependsOn.find((id) => (milestones.get(id) ?? 0) > milestone);
    if (later !== undefined) {
      const message = `${path}.dependsOn: unit "${unit.id}" depends on "${later}", which is in a later milestone`;
      return refuse('bad-input', message, 'milestones run in order: move one of the two');
    }
    const claim = findFulfilmentFault(unit);
    if (claim) return located(claim, `${path}.fulfills`);
    const agent = findTasksFault(state, [{ ...unit, dependsOn: [] }]);
    if (agent) return located(agent, path);
  }
  return findTasksFault(state, units);
}

function withFreeIds(state: State, milestones: readonly PlannedMilestone[]): PlannedMilestone[] {
  const wanted = milestones.flatMap(({ units }) => units.map(({ id }) => id));
  const spoken = new Set(wanted.map(unitKey));
  const given = new Map<string, string>();
  for (const id of wanted) {
    const free = freeId(state, id, spoken);
    given.set(id, free);
    spoken.add(unitKey(free));
  }
  const rename = (id: string): string => given.get(id) ?? id;
  return milestones.map((milestone) => ({
    ...milestone,
    units: milestone.units.map((unit) => ({ ...unit, id: rename(unit.id), dependsOn: unit.dependsOn.map(rename) })),
  }));
}

/** Checks every milestone at once, so that a mistake in the last is found before the first is paid for. */
export function layOut(state: State, spec: MissionSpec): PlannedMilestone[] | Refusal {
  const milestones = milestonesOf(state, spec);
  const seen = new Set<string>();
  for (const [place, { id }] of milestones.entries()) {
    const message = `milestones[${place}].id: duplicate milestone id "${id}"`;
    if (seen.has(id)) return refuse('bad-input', message, 'give each milestone an id of its own');
    seen.add(id);
  }
  const placed = milestones.flatMap(({ units }, milestone) => {
    const prefix = spec.milestones ? `milestones[${milestone}].` : '';
    return units.map((unit, place) => ({ unit, milestone, path: `${prefix}units[${place}]` }));
  });
  return findUnitFault(state, placed) ?? withFreeIds(state, milestones);
}
