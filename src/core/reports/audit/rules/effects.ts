import { type EffectRequest, findPending } from '../../../state/model/effect.js';
import type { State } from '../../../state/model/state.js';
import { allPending } from '../../../state/selectors/effects.js';
import type { Rules } from './rule.js';

function settles(
  kind: EffectRequest['kind'],
): (before: State, entry: { data: { effect: number } }) => Generator<string> {
  return function* (before, { data: { effect } }) {
    const pending = findPending(before, effect);
    if (pending?.request.kind !== kind) yield `it answers line ${effect}, where no such request is open`;
    else if (pending.owner === undefined) yield `it answers line ${effect}, which nobody had claimed`;
  };
}

/** Every outcome was requested and claimed, and is recorded once. The branch moves only from its head. */
export const effectRules: Rules = {
  'agent.finished': settles('agent'),
  'checks.finished': settles('checks'),
  'merge.finished': settles('merge'),
  'sync.finished': settles('sync'),
  'promotion.finished': settles('promotion'),
  'inspection.finished': settles('inspection'),
  'publish.finished': settles('publish'),

  *'effect.claimed'(before, { data: { effect, epoch } }) {
    if (findPending(before, effect)?.epoch !== epoch - 1) yield `it claims line ${effect} out of turn`;
  },

  *'run.finished'(before, { data }) {
    const [open] = data.status === 'DONE' ? allPending(before) : [];
    if (open) yield `the run is DONE, though what line ${open.id} asked for has no outcome`;
  },

  *'task.landed'(before, { data: { task, effect, rev } }) {
    const { head } = before;
    if (effect === undefined) {
      if (rev.commit !== head.commit || rev.tree !== head.tree) yield `task "${task}" moves the head without a landing`;
      return;
    }
    yield* settles('landing')(before, { data: { effect } });
    const request = findPending(before, effect)?.request;
    if (request?.kind !== 'landing') return;
    if (request.task !== task || request.tree !== rev.tree || request.parent.commit !== head.commit) {
      yield `task "${task}" did not land as line ${effect} asked, on the run's head`;
    }
  },
};
