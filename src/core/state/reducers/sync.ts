import { invariant } from '../../base/refusal.js';
import type { Reducers } from '../../base/schema-table.js';
import type { syncEvents } from '../../schema/events/sync.js';
import { addPending, findPending, removePending } from '../model/effect.js';
import type { State } from '../model/state.js';
export const syncReducers: Reducers<typeof syncEvents, State> = {
  'sync.ordered'(state, source) {
    state.sync.ordered = source;
  },

  'sync.requested'(state, request, stamp) {
    state.sync.ordered = undefined;
    state.sync.requestedAt = stamp.seq;
    addPending(state, { kind: 'sync', ...request }, stamp);
  },

  'sync.finished'(state, { effect, opened }) {
    const request = findPending(state, effect)?.request;
    const { source } = invariant(request?.kind === 'sync' ? request : undefined, 'the sync was requested');
    removePending(state, effect);
    if (opened) state.sync.merges.push({ task: opened.task, name: source.name, ...opened.merge });
  },
};
