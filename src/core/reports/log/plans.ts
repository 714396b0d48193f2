import type { EventData } from '../../schema/events/table.js';
import { at } from '../../workflows/plans/faults.js';

/** Readings of the clock and of random numbers are bookkeeping. Missions and councils have their own events. */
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
