import type { Schemas } from '../journal/schema.js';

export const gateCommands = {} satisfies Schemas;
