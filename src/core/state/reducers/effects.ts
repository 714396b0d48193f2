import { dictSet } from '../../base/dict.js';
import type { Usage } from '../../base/primitives.js';
import { invariant } from '../../base/refusal.js';
import type { Reducers } from '../../base/schema-table.js';
import { addUsage } from '../../base/spend.js';
import type { effectEvents, Kept } from '../../schema/events/effects.js';
import {
  addPending,
  findPending,
  isOptional,
  type PendingEffect,
  pendingTrials,
  removePending,
} from '../model/effect.js';
import type { State } from '../model/state.js';
import { streamedBy, taskBuiltBy } from '../selectors/shares.js';
import { attemptOf, findTask, taskById } from '../selectors/tasks.js';
import { examinationOf } from './examination.js';
import { setStatus } from './links.js';

const pendingAt = (state: State, id: number): PendingEffect =>
  invariant(findPending(state, id), 'the effect is pending');

function charge(state: State, id: string | undefined, usage: Usage, times: 1 | -1 = 1): void {
  state.spend = addUsage(state.spend, usage, times);
  const task = id === undefined ? undefined : findTask(state, id);
  if (task) task.spend = addUsage(task.spend, usage, times);
}

function chargeCall(state: State, { request }: PendingEffect, usage: Usage, times: 1 | -1 = 1): void {
  charge(state, request.task, usage, times);
  if (isOptional(request)) state.workflows.lensSpend = addUsage(state.workflows.lensSpend, usage, times);
}

/** A call's streamed usage stays counted, unless a later figure for the same call replaces it. */
function dropStreamed(state: State, pending: PendingEffect): void {
  if (!pending.streamed) return;
  chargeCall(state, pending, pending.streamed.usage, -1);
  pending.streamed = undefined;
}

function keepProgress(state: State, pending: PendingEffect, { rev, session }: Kept): void {
  pending.kept = rev;
  const { request } = pending;
  const task = taskBuiltBy(state, pending);
  // The task holds it too, in case it is parked before the call goes on.
  if (task && request.kind === 'agent' && request.sample === 0) {
    task.carry = { ...task.carry, work: { base: request.base, rev }, session: session ?? task.carry?.session };
  }
}

function noteOverlap(state: State, claimed: PendingEffect): void {
  const running = pendingTrials(state).filter(({ owner }) => owner !== undefined);
  if (running.length > 1) for (const { id } of running) pendingAt(state, id).overlapped = true;
  else if (claimed.overlapped) claimed.overlapped = false;
}

export const effectReducers: Reducers<typeof effectEvents, State> = {
  'effect.claimed'(state, { effect, epoch, owner, share, standIn }) {
    const pending = pendingAt(state, effect);
    pending.epoch = epoch;
    pending.owner = owner;
    if (standIn || pending.standIn) pending.standIn = standIn;
    if (pending.request.kind === 'checks') noteOverlap(state, pending);
    if (share || pending.share) pending.share = share;
  },

  'effect.deferred'(state, { effect, until, reason, limited, alone, usage, kept }) {
    const pending = pendingAt(state, effect);
    if (usage && streamedBy(pending)) dropStreamed(state, pending);
    if (kept) keepProgress(state, pending, kept);
    if (kept && usage) pending.lastUsage = usage;
    pending.owner = undefined;
    if (limited) dictSet(state.limits, limited.agent, limited.until);
    if (alone) pending.alone = { ...alone, epoch: pending.epoch };
    pending.deferred = { until, reason, times: (pending.deferred?.times ?? 0) + 1 };
    if (usage) chargeCall(state, pending, usage);
  },

  'effect.withdrawn'(state, { effect }) {
    const pending = pendingAt(state, effect);
    const { request, owner } = pending;
    // A call that was interrupted before it reported anything has an unknown cost.
    if (request.kind === 'agent' && owner && !streamedBy(pending))
      charge(state, request.task, { usd: null, tokens: null });
    removePending(state, effect);
  },

  'agent.requested'(state, request, stamp) {
    addPending(state, { kind: 'agent', ...request }, stamp);
    if (request.role === 'planner') {
      const task = taskById(state, request.task);
      task.replanning = stamp.seq;
      setStatus(state, task, 'RUNNING');
    } else if (request.role === 'examiner') {
      examinationOf(taskById(state, request.task)).phase = { is: 'asking', effect: stamp.seq };
    } else if (request.role === 'builder') {
      const { candidates } = attemptOf(taskById(state, request.task));
      invariant(candidates[request.candidate - 1], 'the candidate exists').call = stamp.seq;
    }
  },

  'agent.spent'(state, { effect, usage, origin }) {
    const pending = pendingAt(state, effect);
    const { epoch } = pending;
    if (pending.streamed?.origin === (origin ?? epoch)) dropStreamed(state, pending);
    pending.streamed = { usage, epoch, origin: origin ?? epoch };
    chargeCall(state, pending, usage, 1);
  },

  'agent.finished'(state, { effect, outcome }) {
    const pending = pendingAt(state, effect);
    if (streamedBy(pending)) dropStreamed(state, pending);
    removePending(state, effect);
    if (outcome.saved) state.saved = addUsage(state.saved, outcome.saved);
    else chargeCall(state, pending, outcome.usage);
  },
};
