import type { Reducers } from '../../base/schema-table.js';
import { trieValues } from '../../base/trie.js';
import type { runEvents } from '../../schema/events/runs.js';
import type { State } from '../model/state.js';
import { reopenMissions } from './missions.js';

export const runReducers: Reducers<typeof runEvents, State> = {
  'run.started'() {
    throw new Error('broken invariant: a run starts once');
  },

  'run.resumed'(state, { options }, { seq }) {
    if (state.outcome) reopenMissions(state, seq);
    state.options = options;
    state.halt = undefined;
    state.outcome = undefined;
    state.resumedAt = seq;
  },

  'run.halted'(state, halt) {
    state.halt = halt;
  },

  'run.cancelled'(state, { reason }) {
    state.outcome = { status: 'CANCELLED', reason: reason ?? 'cancelled' };
  },

  'run.finished'(state, outcome) {
    state.outcome = outcome;
  },

  'run.forked'(state, { id, parent }, { seq, at }) {
    state.id = id;
    state.parent = { id: parent, seq: seq - 1 };
    state.startedAt = at;
    if (state.outcome?.status === 'CANCELLED') state.outcome = undefined;
    // The parent's drivers have no claim on the fork's effects.
    for (const pending of [...trieValues(state.agentEffects), ...trieValues(state.otherEffects)])
      pending.owner = undefined;
  },

  'scope.amended'(state, { scope }, { seq }) {
    state.scope = scope;
    state.amendedAt = seq;
  },

  'budget.changed'(state, { budget }) {
    state.budgetOverride = budget;
  },
};
