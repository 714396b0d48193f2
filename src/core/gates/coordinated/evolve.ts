import { trieDelete, trieSet } from '../../collections/trie.js';
import type { Reducers } from '../../journal/schema.js';
import { invariant } from '../../refusal.js';
import { addPending, removePending } from '../../requests/state.js';
import type { State } from '../../state.js';
import { taskById } from '../../tasks/select.js';
import type { coordinatedEvents } from './events.js';
import { type Review, reviewOf } from './state.js';

const reviewFor = (state: State, task: string): Review =>
  invariant(reviewOf(state, taskById(state, task)), 'the review was opened');

export const coordinatedReducers: Reducers<typeof coordinatedEvents, State> = {
  'inspection.requested'(state, { tasks }, stamp) {
    for (const task of tasks) trieDelete(state.gates.unreviewed, taskById(state, task).slot);
    addPending(state, { kind: 'inspection', tasks }, stamp);
  },

  'inspection.finished'(state, { effect }) {
    removePending(state, effect);
  },

  'review.opened'(state, { task, riskTier, inspection }) {
    trieSet(state.gates.reviews, taskById(state, task).slot, { riskTier, inspection, lenses: [], reports: [] });
  },

  'review.widened'(state, { task, lenses }) {
    reviewFor(state, task).lenses = lenses;
  },

  'lens.reported'(state, { task, report }) {
    reviewFor(state, task).reports.push(report);
  },

  'review.graded'(state, { task, grading }) {
    reviewFor(state, task).grading = grading;
  },
};
