import { invariant } from '../../base/refusal.js';
import type { Reducers } from '../../base/schema-table.js';
import type { examinationEvents } from '../../schema/events/examination.js';
import type { Finding } from '../../schema/values/check-result.js';
import type { Examination } from '../model/examination.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';
import { taskById } from '../selectors/tasks.js';

export const examinationOf = (task: Task): Examination => invariant(task.examination, 'the examination has started');

/** A counterexample whose dispute was granted, by an examiner or a person, is run no more. */
export function dropDisputed(task: Task, granted: readonly Finding[]): void {
  const files = granted.flatMap(({ rule, file }) => (rule === 'disputed' ? [file] : []));
  task.counterexamples &&= task.counterexamples.filter(({ file }) => !files.includes(file.path));
}

export const examinationReducers: Reducers<typeof examinationEvents, State> = {
  'examination.started'(state, { task, ...about }, { seq }) {
    taskById(state, task).examination = { seq, ...about, phase: { is: 'asking' } };
  },

  'examination.answered'(state, { task, proposal }) {
    examinationOf(taskById(state, task)).phase = { is: 'confirming', proposal };
  },

  'examination.finished'(state, { task: id, result }) {
    const task = taskById(state, id);
    examinationOf(task).phase = { is: 'finished', result };
    if (result.outcome !== 'accepted' && result.outcome !== 'rejected') return;
    dropDisputed(
      task,
      result.rulings.flatMap(({ doubt, justified }) => (justified ? [doubt] : [])),
    );
    if (result.counterexamples.length > 0)
      task.counterexamples = [...(task.counterexamples ?? []), ...result.counterexamples];
  },
};
