import { invariant } from '../../base/refusal.js';
import type { Reducers } from '../../base/schema-table.js';
import { trieSet } from '../../base/trie.js';
import type { landingEvents } from '../../schema/events/landing.js';
import { chosen } from '../model/attempt.js';
import { addPending, removePending } from '../model/effect.js';
import type { State } from '../model/state.js';
import { attemptOf, taskById } from '../selectors/tasks.js';
import { closeAttempt } from './links.js';

export const landingReducers: Reducers<typeof landingEvents, State> = {
  'task.queued'(state, { task: id }) {
    const task = taskById(state, id);
    attemptOf(task).queued = true;
    state.queue.push(task.slot);
  },

  'task.stacked'(state, { task, onto, subject }) {
    attemptOf(taskById(state, task)).placement = { onto, subject };
  },

  'merge.requested'(state, request, stamp) {
    attemptOf(taskById(state, request.task)).placement = { onto: request.onto, merge: stamp.seq };
    addPending(state, { kind: 'merge', ...request }, stamp);
  },

  'merge.finished'(state, { task, effect, outcome }) {
    const placement = invariant(attemptOf(taskById(state, task)).placement, 'the merge was requested');
    placement.merge = undefined;
    if ('rev' in outcome) placement.subject = outcome.rev;
    else placement.conflicts = outcome.conflicts;
    removePending(state, effect);
  },

  'landing.requested'(state, request, stamp) {
    attemptOf(taskById(state, request.task)).landing = stamp.seq;
    addPending(state, { kind: 'landing', ...request }, stamp);
  },

  'task.landed'(state, { task: id, effect, rev, trial }, { seq }) {
    const task = taskById(state, id);
    const attempt = attemptOf(task);
    const landing = { task: id, rev, base: state.head, trial, seq };
    trieSet(state.landings, seq, landing);
    state.lastLanding = landing;
    task.landed = landing;
    task.reopened = undefined;
    task.output = chosen(attempt)?.output;
    task.error = undefined;
    task.carry = undefined;
    task.split = undefined;
    if (attempt.overrides.formal === false) task.unverified = 'no-formal';
    if (attempt.overrides.verify === false) task.unverified = 'no-verify';
    state.head = rev;
    state.failuresSinceLanding = 0;
    closeAttempt(state, task, 'DONE');
    if (effect !== undefined) removePending(state, effect);
  },
};
