import { tierOf } from '../../lifecycle/approvals/park.js';
import { type TaskDefinition, TaskId } from '../../schema/values/task-definition.js';
import { fixesOf, type Milestone } from '../../state/model/mission.js';
import type { State } from '../../state/model/state.js';
import { freeId } from './lay-out.js';

/**
 * The unit that fixes a rejected milestone. It may touch what any of the units did, so it must keep all their proofs
 * and held-out tests green, and needs the strictest clearance that any of them needed.
 */
export function fixUnit(state: State, milestone: Milestone, objections: readonly string[]): TaskDefinition {
  const { units } = milestone;
  const all = (list: (unit: TaskDefinition) => string[] | undefined): string[] => [
    ...new Set(units.flatMap((unit) => list(unit) ?? [])),
  ];
  const heldOut = new Map(units.flatMap((unit) => unit.heldOut ?? []).map((file) => [file.path, file]));
  const suffix = `fix-${fixesOf(milestone).length + 1}`;
  const prompt = [
    `The validators rejected milestone ${milestone.id}. Mend what they found, and change nothing else.`,
    objections.map((objection) => `- ${objection}`).join('\n'),
  ];
  return {
    id: freeId(state, TaskId.safeParse(`${milestone.id}-${suffix}`).data ?? suffix),
    title: `Mend what the validators found in ${milestone.id}`,
    prompt: prompt.join('\n\n'),
    dependsOn: units.map(({ id }) => id),
    proof: all(({ proof }) => proof),
    heldOut: [...heldOut.values()],
    changesTests: all(({ changesTests }) => changesTests),
    // A finding about readability has no red test.
    failToPass: false,
    tier: units
      .map((unit) => tierOf(state, unit))
      .sort()
      .at(-1),
    markers: all(({ markers }) => markers),
    agent: units.find(({ prompt }) => prompt !== null)?.agent,
  };
}
