import { oneLine, printable } from '../../base/text.js';
import { routeOf } from '../../schema/values/route.js';
import { chosen } from '../../state/model/attempt.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { attemptOf } from '../../state/selectors/tasks.js';

/** The name under which git finds what the run has landed. */
export function branchOf(state: Pick<State, 'id'>): string {
  return `alembic/${state.id}`;
}

export function runRef(state: Pick<State, 'id' | 'kind'>): string {
  return `${routeOf(state).landsOn === 'branch' ? 'refs/heads' : 'refs'}/${branchOf(state)}`;
}

const SUBJECT_CHARS = 72;

/** The trailers tie the commit to the journal up to its verdict, which a rewrite of the journal cannot follow. */
export function landingMessage(state: State, task: Task, journal: { seq: number; hash: string }): string {
  const { id, title } = task.definition;
  // Indented, so that nothing the agent said can pass for a trailer.
  const said = printable(chosen(attemptOf(task))?.output ?? '')
    .trim()
    .replace(/^(?=.)/gm, '    ');
  const trailers = [`Alembic-Run: ${state.id}`, `Alembic-Task: ${id}`, `Alembic-Journal: ${journal.hash}`];
  const paragraphs = [oneLine(title === id ? id : `${id}: ${title}`, SUBJECT_CHARS), said, trailers.join('\n')];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
