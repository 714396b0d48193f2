import type { Reducers } from '../journal/schema.js';
import type { State } from '../state.js';
import type { planEvents } from './events.js';

export const planReducers: Reducers<typeof planEvents, State> = {};
