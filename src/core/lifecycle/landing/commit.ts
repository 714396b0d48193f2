import { commitSubject } from '../../analysis/commit-subjects.js';
import { oneLine, printable } from '../../base/text.js';
import { routeOf } from '../../schema/values/route.js';
import { chosen } from '../../state/model/attempt.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { openMergeOf } from '../../state/selectors/sync.js';
import { attemptOf } from '../../state/selectors/tasks.js';
import { joinSummaries } from '../attempts/summary.js';

/** The name under which git finds what the run has landed. */
export function branchOf(state: Pick<State, 'id'>): string {
  return `alembic/${state.id}`;
}

export function runRef(state: Pick<State, 'id' | 'kind'>): string {
  return `${routeOf(state).landsOn === 'branch' ? 'refs/heads' : 'refs'}/${branchOf(state)}`;
}

/** Such lines of an agent's are indented, so that none can pass for a trailer or end the message. */
const TRAILER_LIKE = /^(?=\w+-[\w-]+\s*:|---)/gm;

function subjectFor(state: State, task: Task): string {
  const merge = openMergeOf(state, task);
  if (merge) return oneLine(`Merge ${merge.name} into ${branchOf(state)}`);
  const { id, title } = task.definition;
  const files = chosen(attemptOf(task))?.work?.files ?? [];
  return commitSubject({ id, title, files, isMend: task.reopened !== undefined }, state.commitStyle);
}

/** The trailers tie the commit to the journal up to its verdict, which a rewrite of the journal cannot follow. */
export function landingMessage(state: State, task: Task, journal: { seq: number; hash: string }): string {
  const { id } = task.definition;
  const summaries = task.summaries?.slice(task.landedSummaries) ?? [];
  const said = printable(joinSummaries(summaries, state.scope.dag.taskOutputChars))
    .trim()
    .replace(TRAILER_LIKE, '    ');
  const trailers = [`Alembic-Run: ${state.id}`, `Alembic-Task: ${id}`, `Alembic-Journal: ${journal.hash}`];
  const paragraphs = [subjectFor(state, task), said, trailers.join('\n')];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
