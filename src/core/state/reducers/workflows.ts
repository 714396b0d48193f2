import type { Reducers } from '../../base/schema-table.js';
import type { workflowEvents } from '../../schema/events/workflows.js';
import type { State } from '../model/state.js';
import { coordinatedReducers } from './coordinated.js';
import { councilReducers } from './council.js';
import { missionReducers } from './missions.js';
import { publishReducers } from './publishing.js';

export const workflowReducers: Reducers<typeof workflowEvents, State> = {
  ...councilReducers,
  ...missionReducers,
  ...coordinatedReducers,
  ...publishReducers,
};
