import { chosen } from '../attempts/state.js';
import { trieSet } from '../collections/trie.js';
import type { Reducers } from '../journal/schema.js';
import { invariant } from '../refusal.js';
import { addPending, removePending } from '../requests/state.js';
import type { State } from '../state.js';
import { closeAttempt } from '../tasks/links.js';
import { attemptOf, taskById } from '../tasks/select.js';
import type { landingEvents } from './events.js';

export const landingReducers: Reducers<typeof landingEvents, State> = {
  'task.queued'(state, { task: id }) {
    const task = taskById(state, id);
    attemptOf(task).queued = true;
    state.queue.push(task.slot);
  },

  'task.stacked'(state, { task, onto, subject }) {
    attemptOf(taskById(state, task)).stack = { onto, subject };
  },

  'merge.requested'(state, request, stamp) {
    attemptOf(taskById(state, request.task)).stack = { onto: request.onto, merge: stamp.seq };
    addPending(state, { kind: 'merge', ...request }, stamp);
  },

  'merge.finished'(state, { task, effect, outcome }) {
    const stack = invariant(attemptOf(taskById(state, task)).stack, 'the merge was requested');
    stack.merge = undefined;
    if ('rev' in outcome) stack.subject = outcome.rev;
    else stack.conflicts = outcome.conflicts;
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
