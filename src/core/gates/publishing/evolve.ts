import type { Reducers } from '../../journal/schema.js';
import { invariant } from '../../refusal.js';
import { addPending, findPending, removePending } from '../../requests/state.js';
import type { State } from '../../state.js';
import type { publishEvents } from './events.js';

export const publishReducers: Reducers<typeof publishEvents, State> = {
  'publish.requested'(state, { destination, tree }, stamp) {
    const { gates } = state;
    if (gates.publication?.tree !== tree) gates.publication = { tree, locations: {} };
    gates.publication.doubt = undefined;
    addPending(state, { kind: 'publish', destination }, stamp);
  },

  'publish.finished'(state, { effect, outcome }, { seq }) {
    const request = findPending(state, effect)?.request;
    const { target } = invariant(
      request?.kind === 'publish' ? request.destination : undefined,
      'publishing was requested',
    );
    const publication = invariant(state.gates.publication, 'publishing was requested');
    removePending(state, effect);
    if (outcome.is === 'unknown') publication.doubt = { reason: outcome.reason, seq };
    if (outcome.is !== 'published') return;
    publication.course = outcome.course;
    publication.locations[target] = outcome.location;
  },
};
