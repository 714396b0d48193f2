import type { Reducers } from '../../base/schema-table.js';
import type { noteEvents } from '../../schema/events/notes.js';
import type { Note } from '../model/note.js';
import type { State } from '../model/state.js';
import { taskById } from '../selectors/tasks.js';

const COUNCIL = { kind: 'council', by: 'council' } as const;

export function addNote(state: State, task: string | undefined, note: Note): void {
  const about = task === undefined ? state : taskById(state, task);
  about.notes = [...(about.notes ?? []), note];
}

export const noteReducers: Reducers<typeof noteEvents, State> = {
  'note.added'(state, { task, text, sitting }, { seq, actor }) {
    const source = sitting === undefined ? ({ kind: 'note', by: actor } as const) : COUNCIL;
    addNote(state, task, { seq, ...source, text, sitting });
  },
};
