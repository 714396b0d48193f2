import { invariant } from '../../base/refusal.js';
import type { Reducers } from '../../base/schema-table.js';
import { because } from '../../base/text.js';
import { trieSet } from '../../base/trie.js';
import type { approvalEvents } from '../../schema/events/approvals.js';
import type { RunApproval, State } from '../model/state.js';
import { taskById } from '../selectors/tasks.js';
import { dropDisputed } from './examination.js';
import { closeAttempt, setStatus } from './links.js';
import { reopenMissions } from './missions.js';
import { addNote } from './notes.js';
import { setReferred } from './workflow-indexes.js';

const stageOf = (state: State, name = ''): RunApproval =>
  invariant(state.approvals[name], 'the approval was requested');

export const approvalReducers: Reducers<typeof approvalEvents, State> = {
  'approval.requested'(state, approval, { seq, at }) {
    trieSet(state.approvalLog, seq, { seq, at, type: 'requested', ...approval });
    if (approval.task === undefined) {
      state.approvals[approval.gate ?? ''] = { approval };
      if (approval.gate === 'council') state.workflows.personAskedAt = seq;
      return;
    }
    const task = taskById(state, approval.task);
    task.approval = approval;
    setReferred(state, task, approval.kind === 'council');
    closeAttempt(state, task, 'PARKED');
  },

  'approval.proposed'(state, ruling, { seq, at }) {
    trieSet(state.approvalLog, seq, { seq, at, type: 'proposed', ...ruling });
    if (ruling.task === undefined) stageOf(state, ruling.gate).ruling = undefined;
    else setStatus(state, taskById(state, ruling.task), 'PARKED');
    reopenMissions(state, seq);
    // A run that a rejection ended can go on once the question is open again.
    if (state.outcome?.status === 'FAILED') state.outcome = undefined;
  },

  'approval.granted'(state, { grants, ...ruling }, { seq, at }) {
    trieSet(state.approvalLog, seq, { seq, at, type: 'granted', ...ruling });
    const text = ruling.reason?.trim();
    if (text && grants.includes('guidance'))
      addNote(state, ruling.task, { seq, kind: 'approval', by: ruling.by, text });
    if (ruling.task === undefined) {
      stageOf(state, ruling.gate).ruling = { ...ruling, granted: true };
      return;
    }
    const task = taskById(state, ruling.task);
    setReferred(state, task, false);
    if (grants.includes('clearance')) {
      // The clearance is for the definition, and is kept after the question is answered.
      [task.cleared] = ruling.digest.split('.');
      task.clearedAs = ruling.kind;
    }
    if (grants.includes('known-failures')) state.knownFailuresApproved = true;
    if (grants.includes('attempts')) task.failures = [];
    if (grants.includes('waiver')) {
      task.waiver = task.approval?.waives;
      dropDisputed(task, task.waiver?.findings ?? []);
    }
    task.approval = undefined;
    task.error = undefined;
    setStatus(state, task, 'PENDING');
  },

  'approval.rejected'(state, ruling, { seq, at }) {
    trieSet(state.approvalLog, seq, { seq, at, type: 'rejected', ...ruling });
    if (ruling.task === undefined) {
      stageOf(state, ruling.gate).ruling = { ...ruling, granted: false };
      return;
    }
    const task = taskById(state, ruling.task);
    setReferred(state, task, false);
    task.error = `rejected by ${ruling.by}${because(ruling.reason)}`;
    setStatus(state, task, 'FAILED');
  },

  'approval.withdrawn'(state, { task: id, gate, keepsWork }) {
    if (id === undefined) {
      delete state.approvals[gate ?? ''];
      return;
    }
    const task = taskById(state, id);
    // Work that only waited for a higher budget is still good.
    if (task.approval?.kind !== 'budget' && !keepsWork) task.held = undefined;
    task.approval = undefined;
    setReferred(state, task, false);
    setStatus(state, task, 'PENDING');
  },
};
