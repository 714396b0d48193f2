import { trieDelete, trieSet } from '../../base/trie.js';
import type { State } from '../model/state.js';
import type { StoredStatus, Task } from '../model/task.js';
import { taskAt } from '../selectors/tasks.js';

// Every change of status or of an edge goes through here, which keeps the state's indexes up to date.

export function reindex(state: State, task: Task): void {
  if (task.waitingFor === 0 && task.since === undefined) {
    task.since = state.head.tree;
    task.readyAt = state.last.seq + 1;
  }
  if (task.status === 'PENDING' && task.waitingFor === 0) trieSet(state.ready, task.priority, task.slot);
  else trieDelete(state.ready, task.priority);
  if (task.status !== 'DONE' && task.definition.tests?.length) trieSet(state.testOwners, task.slot, task.slot);
  else trieDelete(state.testOwners, task.slot);
}

export function setStatus(state: State, task: Task, status: StoredStatus): void {
  const change = Number(task.status === 'DONE') - Number(status === 'DONE');
  state.counts[task.status]--;
  state.counts[status]++;
  task.status = status;
  reindex(state, task);
  if (change === 0) return;
  for (const slot of task.children) {
    const child = taskAt(state, slot);
    child.waitingFor += change;
    reindex(state, child);
  }
}

export function link(parent: Task, child: Task): void {
  child.parents.push(parent.slot);
  parent.children.push(child.slot);
  if (parent.status !== 'DONE') child.waitingFor++;
}

export function unlink(parent: Task, child: Task): void {
  child.parents.splice(child.parents.indexOf(parent.slot), 1);
  parent.children.splice(parent.children.indexOf(child.slot), 1);
  if (parent.status !== 'DONE') child.waitingFor--;
}

/** Ends the attempt under way, if there is one. */
export function closeAttempt(state: State, task: Task, status: StoredStatus): void {
  if (task.attempt) {
    state.active = state.active.filter((slot) => slot !== task.slot);
    state.queue = state.queue.filter((slot) => slot !== task.slot);
  }
  task.attempt = undefined;
  task.replanning = undefined;
  setStatus(state, task, status);
}
