import { invariant } from '../../base/refusal.js';
import type { Reducers } from '../../base/schema-table.js';
import type { publishEvents } from '../../schema/events/publishing.js';
import { addPending, findPending, removePending } from '../model/effect.js';
import type { State } from '../model/state.js';

export const publishReducers: Reducers<typeof publishEvents, State> = {
  'publish.requested'(state, { destination, tree }, stamp) {
    const { workflows } = state;
    if (workflows.publication?.tree !== tree) workflows.publication = { tree, locations: {} };
    workflows.publication.doubt = undefined;
    addPending(state, { kind: 'publish', destination }, stamp);
  },

  'publish.finished'(state, { effect, outcome }, { seq }) {
    const request = findPending(state, effect)?.request;
    const { target } = invariant(
      request?.kind === 'publish' ? request.destination : undefined,
      'publishing was requested',
    );
    const publication = invariant(state.workflows.publication, 'publishing was requested');
    removePending(state, effect);
    if (outcome.is === 'unknown') publication.doubt = { reason: outcome.reason, seq };
    if (outcome.is !== 'published') return;
    publication.course = outcome.course;
    publication.locations[target] = outcome.location;
  },
};
