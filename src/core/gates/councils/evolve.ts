import { dictSet } from '../../collections/dict.js';
import { trieDelete } from '../../collections/trie.js';
import type { Reducers } from '../../journal/schema.js';
import type { State } from '../../state.js';
import { taskById } from '../../tasks/select.js';
import type { councilEvents } from './events.js';
import { sittingNamed } from './state.js';

export const councilReducers: Reducers<typeof councilEvents, State> = {
  'council.convened'(state, summons, { seq }) {
    dictSet(state.gates.sittings, summons.sitting, { ...summons, seq, votes: [] });
    if (summons.referral) trieDelete(state.gates.referred, taskById(state, summons.referral.task).slot);
  },

  'council.voted'(state, { sitting, vote }) {
    sittingNamed(state, sitting).votes.push(vote);
  },

  'council.decided'(state, { sitting, tally }) {
    sittingNamed(state, sitting).tally = tally;
  },
};
