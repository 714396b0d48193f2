import { dictSet } from '../../base/dict.js';
import type { Reducers } from '../../base/schema-table.js';
import { trieDelete } from '../../base/trie.js';
import type { councilEvents } from '../../schema/events/council.js';
import { councilSessionNamed } from '../model/council.js';
import type { State } from '../model/state.js';
import { taskById } from '../selectors/tasks.js';

export const councilReducers: Reducers<typeof councilEvents, State> = {
  'council.convened'(state, request, { seq }) {
    dictSet(state.workflows.councilSessions, request.sitting, { ...request, seq, votes: [] });
    if (request.referral) trieDelete(state.workflows.referred, taskById(state, request.referral.task).slot);
  },

  'council.voted'(state, { sitting, vote }) {
    councilSessionNamed(state, sitting).votes.push(vote);
  },

  'council.decided'(state, { sitting, tally }) {
    councilSessionNamed(state, sitting).tally = tally;
  },
};
