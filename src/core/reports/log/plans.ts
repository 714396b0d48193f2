import type { EventData } from '../../schema/events/table.js';
import { at } from '../../workflows/plans/faults.js';

/** The clock and chance are bookkeeping, and missions and councils speak for themselves. */
export function describePlanEvent({ ordinal, hook, args, place }: EventData<'plan.called'>): string | undefined {
  switch (hook) {
    case 'log':
      return `plan: ${args}`;
    case 'phase':
      return `phase: ${args}`;
    case 'agent':
      return `call ${ordinal} asks an agent${at(place)}`;
    default:
      return undefined;
  }
}
