import { listSome } from '../../../base/text.js';
import { findTask, taskAt } from '../../../state/selectors/tasks.js';
import type { Rules } from './rule.js';

/** Work happens once, after what it depends on, and a run is DONE only when its tasks are. */
export const orderRules: Rules = {
  *'tasks.declared'(before, { data }) {
    const seen = new Set<string>();
    for (const { id } of data.tasks) {
      if (seen.has(id) || findTask(before, id)) yield `task "${id}" is declared twice`;
      seen.add(id);
    }
  },

  *'attempt.started'(before, { data }) {
    const task = findTask(before, data.task);
    if (!task) return;
    if (before.outcome) yield `task "${data.task}" starts after the run has ended`;
    if (task.attempt || task.status === 'DONE') yield `task "${data.task}" starts while it is ${task.status}`;
    const open = task.parents.map((slot) => taskAt(before, slot)).filter(({ status }) => status !== 'DONE');
    const names = open.map(({ definition }) => `"${definition.id}"`);
    if (names.length > 0) yield `task "${data.task}" starts before ${listSome(names)} is DONE`;
  },

  *'run.finished'(before, { data }) {
    const { DONE: _, ...unfinished } = before.counts;
    if (data.status === 'DONE' && Object.values(unfinished).some((count) => count > 0)) {
      yield 'the run is DONE, though not all its tasks are';
    }
  },

  *'run.forked'(before, { data }) {
    if (data.parent !== before.id) yield `the fork names ${data.parent} as its parent, but continues ${before.id}`;
  },
};
