import type { Schemas } from '../journal/schema.js';
import { coordinatedEvents } from './coordinated/events.js';
import { councilEvents } from './councils/events.js';
import { missionEvents } from './missions/events.js';
import { publishEvents } from './publishing/events.js';

/** The events of the run's gates. */
export const gateEvents = {
  ...councilEvents,
  ...missionEvents,
  ...coordinatedEvents,
  ...publishEvents,
} satisfies Schemas;
