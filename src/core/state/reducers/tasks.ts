import { dictSet } from '../../base/dict.js';
import type { Reducers } from '../../base/schema-table.js';
import { addUsage, NO_SPEND } from '../../base/spend.js';
import { trieDelete, trieSet } from '../../base/trie.js';
import { graphOf, heightsOf } from '../../formats/dag/graph.js';
import type { taskEvents } from '../../schema/events/tasks.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';
import { changeOf } from '../model/workflows.js';
import { syncOf } from '../selectors/sync.js';
import { findTask, taskAt, taskById } from '../selectors/tasks.js';
import { closeAttempt, link, reindex, setStatus, unlink } from './links.js';
import { addNote } from './notes.js';
import { dropFromWorkflows } from './workflow-indexes.js';

function linkDefinition(state: State, task: Task): void {
  for (const id of task.definition.dependsOn) link(taskById(state, id), task);
  if (task.definition.parent === undefined) return;
  const whole = taskById(state, task.definition.parent);
  link(task, whole);
  whole.split = true;
  whole.failures = [];
  whole.carry = undefined;
  const waitsAgain = whole.status === 'RUNNING' || (whole.status === 'FAILED' && !whole.approval);
  closeAttempt(state, whole, waitsAgain ? 'PENDING' : whole.status);
}

function unlinkDefinition(state: State, task: Task): void {
  for (const id of task.definition.dependsOn) {
    const parent = findTask(state, id);
    if (parent) unlink(parent, task);
  }
  const whole = task.definition.parent === undefined ? undefined : findTask(state, task.definition.parent);
  if (!whole) return;
  unlink(task, whole);
  reindex(state, whole);
}

export const taskReducers: Reducers<typeof taskEvents, State> = {
  'tasks.declared'(state, { tasks }, { seq }) {
    // A plan's units follow from the plan, subtasks from the task that was split, and a merge from the base.
    const isNewWork = tasks.some(({ id, parent }) => parent === undefined && !syncOf(state, id));
    if (state.kind === 'dag' && isNewWork) state.workflows.reshapedAt = seq;
    const first = state.nextSlot;
    const heights = heightsOf(graphOf(tasks));
    const byHeight = [...tasks.entries()].sort(([a], [b]) => (heights.get(b) ?? 0) - (heights.get(a) ?? 0));
    const declared = byHeight.map(([place, definition], turn): Task => {
      const task: Task = {
        definition,
        slot: first + place,
        priority: first + turn,
        status: 'PENDING',
        parents: [],
        children: [],
        waitingFor: 0,
        attempts: 0,
        failures: [],
        spend: NO_SPEND,
      };
      trieSet(state.tasks, task.slot, task);
      dictSet(state.slots, definition.id, task.slot);
      return task;
    });
    state.nextSlot += tasks.length;
    state.counts.PENDING += tasks.length;
    for (const task of declared) linkDefinition(state, task);
    for (const task of declared) reindex(state, task);
  },

  'dag.extended'(state, { file }) {
    state.scope = { ...state.scope, files: { ...state.scope.files, dag: file } };
  },

  'task.amended'(state, { task: id, definition }, { seq }) {
    const task = taskById(state, id);
    state.workflows.reshapedAt = seq;
    unlinkDefinition(state, task);
    // They quote words that may be gone.
    if (definition.prompt !== task.definition.prompt || definition.spec?.blob !== task.definition.spec?.blob)
      task.counterexamples = undefined;
    task.definition = definition;
    linkDefinition(state, task);
    reindex(state, task);
  },

  'task.removed'(state, { task: id }, { seq }) {
    const task = taskById(state, id);
    if (!syncOf(state, id)) state.workflows.reshapedAt = seq;
    dropFromWorkflows(state, task);
    for (const slot of [...task.parents]) unlink(taskAt(state, slot), task);
    for (const child of task.children.map((slot) => taskAt(state, slot))) {
      unlink(task, child);
      reindex(state, child);
    }
    state.counts[task.status]--;
    trieDelete(state.ready, task.priority);
    trieDelete(state.testOwners, task.slot);
    trieDelete(state.tasks, task.slot);
  },

  'task.imported'(state, { task: id, status, output, error, tokens, durationMs }) {
    const task = taskById(state, id);
    Object.assign(task, { output, error, durationMs, unverified: status === 'DONE' ? 'imported' : undefined });
    if (tokens !== undefined) task.spend = addUsage(task.spend, { usd: null, tokens });
    setStatus(state, task, status);
  },

  'task.taken'(state, { task }) {
    setStatus(state, taskById(state, task), 'RUNNING');
  },

  'task.failed'(state, { task: id, reason }) {
    const task = taskById(state, id);
    task.error = reason;
    closeAttempt(state, task, 'FAILED');
  },

  'task.reset'(state, { task: id, anew }) {
    const task = taskById(state, id);
    dropFromWorkflows(state, task);
    task.landedBefore = task.landed ?? task.landedBefore;
    if (anew) {
      task.since = undefined;
      task.baseline = undefined;
    }
    const cleared = ['output', 'error', 'durationMs', 'landed', 'unverified', 'approval', 'held'] as const;
    for (const field of cleared) task[field] = undefined;
    task.summaries = undefined;
    task.landedSummaries = undefined;
    closeAttempt(state, task, 'PENDING');
  },

  'task.reopened'(state, { task: id, reason, check, verdict }, { seq, actor }) {
    const task = taskById(state, id);
    const files = changeOf(state, task)?.files ?? [];
    task.reopened = { seq, reason, tree: state.head.tree, check, landed: task.landed, files };
    if (!check) {
      addNote(state, id, { seq, kind: 'rework', by: actor, text: reason });
      task.failures = [];
    }
    task.reopenings = [...(task.reopenings ?? []), task.reopened];
    task.landed = undefined;
    if (task.unverified === 'imported') task.unverified = undefined;
    task.verdict = verdict;
    if (verdict?.failure) task.failures.push(verdict.failure);
    setStatus(state, task, 'PENDING');
  },

  'baseline.frozen'(state, { task, baseline }) {
    taskById(state, task).baseline = baseline;
  },
};
