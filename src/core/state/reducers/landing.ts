import { invariant } from '../../base/refusal.js';
import type { Reducers } from '../../base/schema-table.js';
import { trieSet } from '../../base/trie.js';
import type { landingEvents } from '../../schema/events/landing.js';
import { chosen, phaseOf } from '../model/attempt.js';
import { addPending, removePending } from '../model/effect.js';
import type { State } from '../model/state.js';
import { examinationOfWork } from '../selectors/rulings.js';
import { attemptOf, taskById } from '../selectors/tasks.js';
import { closeAttempt } from './links.js';
import { countLanding } from './missions.js';

export const landingReducers: Reducers<typeof landingEvents, State> = {
  'task.queued'(state, { task: id, first }) {
    const task = taskById(state, id);
    attemptOf(task).phase = { is: 'queued' };
    if (first) state.queue.unshift(task.slot);
    else state.queue.push(task.slot);
  },

  'task.stacked'(state, { task, onto, subject }) {
    const attempt = attemptOf(taskById(state, task));
    attempt.phase = { is: 'checking', onto, subject };
    attempt.combined = undefined;
  },

  'merge.requested'(state, request, stamp) {
    attemptOf(taskById(state, request.task)).phase = { is: 'merging', onto: request.onto, effect: stamp.seq };
    addPending(state, { kind: 'merge', ...request }, stamp);
  },

  'merge.finished'(state, { task, effect, outcome }) {
    const attempt = attemptOf(taskById(state, task));
    const { onto } = phaseOf(attempt, 'merging');
    attempt.phase =
      'rev' in outcome ? { is: 'checking', onto, subject: outcome.rev } : { is: 'conflicted', onto, ...outcome };
    attempt.combined = 'rev' in outcome ? outcome.combined : undefined;
    removePending(state, effect);
  },

  'landing.requested'(state, request, stamp) {
    const attempt = attemptOf(taskById(state, request.task));
    const { subject, trial } = phaseOf(attempt, 'checking');
    attempt.phase = { is: 'landing', subject, trial: invariant(trial, 'a landing follows a trial'), effect: stamp.seq };
    addPending(state, { kind: 'landing', ...request }, stamp);
  },

  'task.landed'(state, { task: id, effect, rev, trial }, { seq }) {
    const task = taskById(state, id);
    const attempt = attemptOf(task);
    countLanding(state, id);
    const landing = { task: id, rev, base: state.head, trial, seq, examination: examinationOfWork(task) };
    trieSet(state.landings, seq, landing);
    state.lastLanding = landing;
    task.landed = landing;
    task.reopened = undefined;
    task.output = chosen(attempt)?.output;
    task.landedSummaries = task.summaries?.length;
    task.error = undefined;
    task.carry = undefined;
    task.conflicted = undefined;
    task.split = undefined;
    if (attempt.overrides.formal === false) task.unverified = 'no-formal';
    if (attempt.overrides.verify === false) task.unverified = 'no-verify';
    state.head = rev;
    state.failuresSinceLanding = 0;
    closeAttempt(state, task, 'DONE');
    if (effect !== undefined) removePending(state, effect);
  },
};
