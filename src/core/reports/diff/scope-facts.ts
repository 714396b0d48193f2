import type { Step } from '../../engine/steps.js';
import type { State } from '../../state/model/state.js';
import { taskById } from '../../state/selectors/tasks.js';
import { type Fact, leavesOf } from './facts.js';

/** Concurrency, workers and use of the cache are left out: they do not affect what a run must satisfy. */
function termsOf({ kind, scope, options, budgetOverride }: State): object {
  const { agent, council, coordinated, offline, overrides } = options;
  return { kind, ...scope, flags: { agent, council, coordinated, offline, ...overrides, budget: budgetOverride } };
}

function changes(before: object, after: object, about: Pick<Fact, 'seq' | 'task'>): Fact[] {
  const [older, newer] = [new Map(leavesOf(before)), new Map(leavesOf(after))];
  return [...new Set([...newer.keys(), ...older.keys()])]
    .filter((path) => older.get(path) !== newer.get(path))
    .map((what) => ({ ...about, aspect: 'scope', what, value: newer.get(what) ?? 'removed' }));
}

/** What the run and each task must satisfy, and every later change to that. */
export function scopeFacts({ entry, before, after }: Step): Fact[] {
  const { seq } = entry;
  switch (entry.type) {
    case 'run.started':
      return [
        { aspect: 'tree', seq, what: 'base tree', value: after.base.tree },
        ...changes({}, termsOf(after), { seq }),
      ];
    case 'run.resumed':
    case 'scope.amended':
    case 'budget.changed':
      return changes(termsOf(before), termsOf(after), { seq });
    case 'tasks.declared':
      return entry.data.tasks.flatMap(({ id: task, ...definition }): Fact[] => [
        { aspect: 'scope', seq, task, what: 'task', value: 'declared' },
        ...changes({}, { definition }, { seq, task }),
      ]);
    case 'note.added': {
      const { task, text, sitting } = entry.data;
      return sitting === undefined ? [{ aspect: 'scope', seq, task, what: 'note', value: text }] : [];
    }
    case 'sync.finished': {
      const { opened } = entry.data;
      return opened ? [{ aspect: 'tree', seq, what: 'merged base tree', value: opened.merge.upstream.tree }] : [];
    }
    case 'task.amended': {
      const { task, definition } = entry.data;
      return changes({ definition: taskById(before, task).definition }, { definition }, { seq, task });
    }
    default:
      return [];
  }
}
