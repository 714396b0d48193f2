import type { Reducers } from '../../base/schema-table.js';
import type { forgeEvents } from '../../schema/events/forge.js';
import type { State } from '../model/state.js';

export const forgeReducers: Reducers<typeof forgeEvents, State> = {
  'forge.answered'({ forge }, { step, answer }, { seq }) {
    Object.assign(forge.answers, { [step]: answer });
    forge.history[step] = { times: (forge.history[step]?.times ?? 0) + 1, seq };
  },

  'forge.replied'({ forge }, { replies }, { seq }) {
    forge.replies = { list: replies, seq };
  },

  'forge.returned'({ forge }, returned, { seq }) {
    forge.returns.push({ ...returned, seq });
  },
};
