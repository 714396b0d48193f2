import { invariant } from '../../base/refusal.js';
import type { Reducers } from '../../base/schema-table.js';
import { addUsage } from '../../base/spend.js';
import type { attemptEvents, Verdict } from '../../schema/events/attempts.js';
import { chosen, isQueued, workOf } from '../model/attempt.js';
import { addPending, removePending } from '../model/effect.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';
import { attemptOf, taskById } from '../selectors/tasks.js';
import { closeAttempt, setStatus } from './links.js';
import { keepChange } from './workflow-indexes.js';

/** A retry speaks only of its fix, so the whole change is told by all the attempts that went into it. */
function keepSummary(task: Task, { failure, carry }: Verdict): void {
  const { summaries = [], landedSummaries = 0, lastAnswer } = task;
  const isDiscarded = failure !== undefined && !carry?.work;
  const isNew = lastAnswer && !summaries.includes(lastAnswer, landedSummaries);
  if (isDiscarded) task.summaries = summaries.slice(0, landedSummaries);
  else if (isNew && failure?.check !== 'agent') task.summaries = [...summaries, lastAnswer];
}

export const attemptReducers: Reducers<typeof attemptEvents, State> = {
  'attempt.started'(state, { task: id, attempt: number, base, from, candidates, overrides, rules }, { seq }) {
    const task = taskById(state, id);
    const empty = Array.from({ length: candidates }, () => ({}));
    task.attempt = {
      number,
      seq,
      base,
      from,
      overrides,
      rules,
      statusBefore: task.status,
      candidates: empty,
      phase: { is: 'building' },
    };
    if (task.held?.number === number) task.attempt.resumes = task.held;
    task.attempts = number;
    task.held = undefined;
    task.voided = undefined;
    state.active.push(task.slot);
    setStatus(state, task, 'RUNNING');
  },

  'work.submitted'(
    state,
    { task: id, candidate: number, work, output, ending, dispute, failure, session, prerank, tokens, durationMs },
  ) {
    const task = taskById(state, id);
    const candidate = invariant(attemptOf(task).candidates[number - 1], 'the candidate exists');
    candidate.call = undefined;
    candidate.submission = { work, output, ending, dispute, failure, session, prerank };
    if (durationMs !== undefined) task.durationMs = (task.durationMs ?? 0) + durationMs;
    if (tokens === undefined) return;
    task.spend = addUsage(task.spend, { usd: null, tokens });
    state.spend = addUsage(state.spend, { usd: null, tokens });
  },

  'winner.selected'(state, { task, candidate }) {
    attemptOf(taskById(state, task)).winner = candidate;
  },

  'promotion.requested'(state, { task, from, winner }, stamp) {
    attemptOf(taskById(state, task)).phase = { is: 'promoting', effect: stamp.seq };
    addPending(state, { kind: 'promotion', task, from, winner }, stamp);
  },

  'promotion.finished'(state, { task, effect, work }) {
    invariant(chosen(attemptOf(taskById(state, task))), 'the winner submitted work').work = work;
    removePending(state, effect);
  },

  'verdict.reached'(state, verdict) {
    const task = taskById(state, verdict.task);
    const attempt = attemptOf(task);
    task.verdict = verdict;
    keepChange(state, task);
    task.lastAnswer = chosen(attempt)?.ending ?? chosen(attempt)?.output;
    keepSummary(task, verdict);
    if (!verdict.failure) return;

    if (isQueued(attempt)) state.failuresSinceLanding++;
    if (verdict.counted) task.failures.push(verdict.failure);
    task.error = verdict.failure.summary;
    task.carry = verdict.carry;
    if (verdict.carry?.conflicts) {
      const { work = workOf(attempt).tree, files = [] } = task.conflicted ?? {};
      task.conflicted = { work, files: [...new Set([...files, ...verdict.carry.conflicts])] };
    }
    task.split = undefined;
    task.held = verdict.action === 'ESCALATE' && !verdict.counted && isQueued(attempt) ? attempt : undefined;
    closeAttempt(state, task, verdict.retry ? 'PENDING' : 'FAILED');
  },

  'attempt.voided'(state, { task: id, attempt: number, why }, { v }) {
    const task = taskById(state, id);
    // Approved work stays, and so does the attempt that made it. Format 1's state hashes do not count that attempt.
    task.held = attemptOf(task).resumes;
    task.attempts = task.held && v > 1 ? number : number - 1;
    task.voided = why;
    closeAttempt(state, task, attemptOf(task).statusBefore);
  },
};
