import { addUsage } from '../budget/spend.js';
import type { Reducers } from '../journal/schema.js';
import type { Usage } from '../primitives.js';
import { invariant } from '../refusal.js';
import type { State } from '../state.js';
import { setStatus } from '../tasks/links.js';
import { attemptOf, findTask, taskById } from '../tasks/select.js';
import type { requestEvents } from './events.js';
import { addPending, findPending, type Pending, removePending } from './state.js';

const pendingAt = (state: State, id: number): Pending => invariant(findPending(state, id), 'the effect is pending');

function charge(state: State, id: string | undefined, usage: Usage): void {
  state.spend = addUsage(state.spend, usage);
  const task = id === undefined ? undefined : findTask(state, id);
  if (task) task.spend = addUsage(task.spend, usage);
}

export const requestReducers: Reducers<typeof requestEvents, State> = {
  'effect.claimed'(state, { effect, epoch, owner }) {
    const pending = pendingAt(state, effect);
    pending.epoch = epoch;
    pending.owner = owner;
  },

  'effect.deferred'(state, { effect, task, until, reason, usage }) {
    const pending = pendingAt(state, effect);
    pending.owner = undefined;
    pending.deferred = { until, reason, times: (pending.deferred?.times ?? 0) + 1 };
    if (usage) charge(state, task, usage);
  },

  'effect.withdrawn'(state, { effect }) {
    const { request, owner } = pendingAt(state, effect);
    // A call that was cut short cost something, and nobody knows what.
    if (request.kind === 'agent' && owner) charge(state, request.task, { usd: null, tokens: null });
    removePending(state, effect);
  },

  'agent.requested'(state, request, stamp) {
    addPending(state, { kind: 'agent', ...request }, stamp);
    if (request.name !== undefined) return;
    const task = taskById(state, request.task ?? '');
    if (request.role === 'planner') {
      task.replanning = stamp.seq;
      setStatus(state, task, 'RUNNING');
    } else {
      invariant(attemptOf(task).candidates[(request.candidate ?? 0) - 1], 'the candidate exists').call = stamp.seq;
    }
  },

  'agent.finished'(state, { effect, task, outcome }) {
    pendingAt(state, effect);
    removePending(state, effect);
    if (outcome.saved) state.saved = addUsage(state.saved, outcome.saved);
    else charge(state, task, outcome.usage);
  },
};
