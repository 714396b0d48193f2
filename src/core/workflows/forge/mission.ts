import type { Answers, Unit } from '../../schema/values/forge-answers.js';
import type { Mission } from '../plans/api.js';

export type NumberedAssertion = Answers['prd']['assertions'][number] & { readonly id: string };

export function assertionsOf({ prd }: Partial<Answers>): NumberedAssertion[] {
  const idAt = (place: number): string => `VAL-${String(place + 1).padStart(3, '0')}`;
  return (prd?.assertions ?? []).map((assertion, place) => ({ ...assertion, id: idAt(place) }));
}

export function unitsOf({ issues }: Partial<Answers>): Unit[] {
  return issues?.milestones.flatMap(({ units }) => units) ?? [];
}

const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

/** The argument of the plan's one `h.mission`. */
export function missionOf(answers: Partial<Answers>): Mission {
  // A builder is not shown the contract, so its prompt gets the assertions that its unit fulfils.
  function promptOf({ prompt, fulfills }: Unit): string {
    const own = assertionsOf(answers).filter(({ id }) => fulfills.includes(id));
    const lines = own.map(({ id, title, check }) => `- ${id}: ${title} (${check})`);
    return [prompt.trim(), ...(own.length > 0 ? ['', 'Afterwards, these must be true:', ...lines] : [])].join('\n');
  }
  const milestones = (answers.issues?.milestones ?? []).map(({ id, units }) => ({
    id,
    units: units.map((unit) => ({
      id: unit.id,
      title: unit.title,
      prompt: promptOf(unit),
      proof: unit.proof,
      dependsOn: unlessEmpty(unit.dependsOn),
      fulfills: unlessEmpty(unit.fulfills),
      changesTests: unlessEmpty(unit.changesTests),
      markers: unlessEmpty(unit.markers),
      failToPass: unit.addsTests ? undefined : false,
    })),
  }));
  return { milestones };
}
