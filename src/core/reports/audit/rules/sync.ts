import { findPending } from '../../../state/model/effect.js';
import { mergingTask } from '../../../state/selectors/sync.js';
import { findTask } from '../../../state/selectors/tasks.js';
import type { Rules } from './rule.js';
/** A merge of the base is made on the run's head, for a task of its own, and lands before anything else does. */
export const syncRules: Rules = {
  *'sync.requested'(before, { data: { source, onto } }) {
    const expected = source.ordered ? before.sync.ordered?.revision : before.upstream;
    if (source.revision !== expected) yield `${source.name} is neither the run's base nor what a person asked to merge`;
    if (onto.commit !== before.head.commit) yield "the base is merged into something other than the run's head";
  },

  *'sync.finished'(before, { data: { effect, opened } }) {
    const request = findPending(before, effect)?.request;
    if (!opened || request?.kind !== 'sync') return;
    if (findTask(before, opened.task)) yield `the merge is given to "${opened.task}", which is another task`;
    if (request.onto.commit !== before.head.commit) yield "the merge was not made on the run's head";
    if (request.source.ordered && opened.merge.upstream.commit !== request.source.revision)
      yield 'what is merged is not what was asked for';
  },

  *'task.landed'(before, { data }) {
    const merging = mergingTask(before)?.definition.id;
    if (merging !== undefined && merging !== data.task)
      yield `task "${data.task}" lands while "${merging}" is under way`;
    if (merging === data.task && data.effect === undefined) yield `task "${data.task}" lands no merge commit`;
  },
};
