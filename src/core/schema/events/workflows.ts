import type { Schemas } from '../../base/schema-table.js';
import { coordinatedEvents } from './coordinated.js';
import { councilEvents } from './council.js';
import { missionEvents } from './missions.js';
import { publishEvents } from './publishing.js';

/** The events of the run's workflows. */
export const workflowEvents = {
  ...councilEvents,
  ...missionEvents,
  ...coordinatedEvents,
  ...publishEvents,
} satisfies Schemas;
