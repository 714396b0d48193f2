import { invariant } from '../../base/refusal.js';
import type { Reducers } from '../../base/schema-table.js';
import { trieDelete, trieSet } from '../../base/trie.js';
import type { coordinatedEvents } from '../../schema/events/coordinated.js';
import { type Assessment, assessmentOf } from '../model/coordinated.js';
import { addPending, removePending } from '../model/effect.js';
import type { State } from '../model/state.js';
import { taskById } from '../selectors/tasks.js';

const assessmentFor = (state: State, task: string): Assessment =>
  invariant(assessmentOf(state, taskById(state, task)), 'the review was opened');

export const coordinatedReducers: Reducers<typeof coordinatedEvents, State> = {
  'inspection.requested'(state, { tasks }, stamp) {
    for (const task of tasks) trieDelete(state.workflows.unassessed, taskById(state, task).slot);
    addPending(state, { kind: 'inspection', tasks }, stamp);
  },

  'inspection.finished'(state, { effect }) {
    removePending(state, effect);
  },

  'review.opened'(state, { task, riskTier, inspection }) {
    trieSet(state.workflows.assessments, taskById(state, task).slot, { riskTier, inspection, lenses: [], reports: [] });
  },

  'review.widened'(state, { task, lenses }) {
    assessmentFor(state, task).lenses = lenses;
  },

  'lens.reported'(state, { task, report }) {
    assessmentFor(state, task).reports.push(report);
  },

  'review.graded'(state, { task, grading }) {
    assessmentFor(state, task).grading = grading;
  },
};
