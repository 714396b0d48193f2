import type { Schemas } from '../journal/schema.js';

/** The events of a plan's calls. */
export const planEvents = {} satisfies Schemas;
