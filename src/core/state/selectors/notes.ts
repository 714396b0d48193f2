import { findCouncilSession } from '../model/council.js';
import type { Note } from '../model/note.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';
import { findTask } from './tasks.js';

/** A council's objections apply until its next session on the same question. */
function isCurrent(state: State, { seq, sitting }: Note): boolean {
  return sitting === undefined || seq > (findCouncilSession(state, sitting)?.seq ?? 0);
}

function ownAndInherited(state: State, task: Task): Note[] {
  const whole = task.definition.parent === undefined ? undefined : findTask(state, task.definition.parent);
  return [...(task.notes ?? []), ...(whole ? ownAndInherited(state, whole) : [])];
}

/** What has been said of the whole run and of these tasks, the earliest first. */
export function notesFor(state: State, tasks: readonly Task[] = []): Note[] {
  const notes = new Set([...state.notes, ...tasks.flatMap((task) => ownAndInherited(state, task))]);
  return [...notes].filter((note) => isCurrent(state, note)).sort((a, b) => a.seq - b.seq);
}

/** Whether a person has asked for the task to be reworked since that line of the journal. */
export function isReworkedSince({ notes = [] }: Task, seq: number): boolean {
  return notes.some((note) => note.kind === 'rework' && note.seq > seq);
}

/** Whether the task is open at a person's request, and this tree is still the one that they objected to. */
export function ignoresRework({ reopened }: Task, tree: string): boolean {
  return reopened !== undefined && !reopened.check && reopened.tree === tree;
}
