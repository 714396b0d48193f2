import type { Schemas } from '../journal/schema.js';

export const planCommands = {} satisfies Schemas;
