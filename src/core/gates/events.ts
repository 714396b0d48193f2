import type { Schemas } from '../journal/schema.js';

/** The events of the run's gates. */
export const gateEvents = {} satisfies Schemas;
