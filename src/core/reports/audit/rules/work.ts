import { trieGet } from '../../../base/trie.js';
import { chosen, workOf } from '../../../state/model/attempt.js';
import { findPending } from '../../../state/model/effect.js';
import { attemptOf, taskById } from '../../../state/selectors/tasks.js';
import type { Rules } from './rule.js';

/** The tree that is checked for landing is the submitted work, on top of the work ahead of it. */
export const workRules: Rules = {
  *'work.submitted'(before, { data }) {
    const call = attemptOf(taskById(before, data.task)).candidates[data.candidate - 1]?.call;
    if (call !== undefined && findPending(before, call)) yield `task "${data.task}" has work before its agent answered`;
  },

  *'task.queued'(before, { data }) {
    const attempt = attemptOf(taskById(before, data.task));
    const isChosen = attempt.candidates.length === 1 || attempt.winner !== undefined;
    const submission = isChosen ? chosen(attempt) : undefined;
    if (!submission || submission.failure) yield `task "${data.task}" is queued to land, but has no work that may land`;
  },

  *'task.stacked'(before, { data }) {
    const attempt = attemptOf(taskById(before, data.task));
    const work = workOf(attempt);
    const expected = work.tree === attempt.base.tree ? [work.tree, data.onto.tree] : [work.tree];
    if (!expected.includes(data.subject.tree)) yield `task "${data.task}" would land a tree that is not its work`;
  },

  *'checks.requested'(before, { data: { purpose, task = '', subject } }) {
    if (purpose !== 'landing') return;
    const { phase } = attemptOf(taskById(before, task));
    const isInLine = before.queue.includes(taskById(before, task).slot);
    if (!isInLine || phase.is !== 'checking' || phase.subject.tree !== subject.tree)
      yield `the tree checked for "${task}" is not the one it would land`;
  },

  *'verdict.reached'(before, { data: { task, trial } }) {
    if (trial !== undefined && trieGet(before.trials, trial)?.task !== task) {
      yield `the verdict on "${task}" names line ${trial}, which asked for no checks of it`;
    }
  },
};
