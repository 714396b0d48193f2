import type { Reducers } from '../journal/schema.js';
import type { State } from '../state.js';
import type { gateEvents } from './events.js';

export const gateReducers: Reducers<typeof gateEvents, State> = {};
