import { plural } from '../../base/text.js';
import { publicationOf } from '../../state/model/publishing.js';
import type { State } from '../../state/model/state.js';
import { cleanPass, isAllDone } from '../../state/selectors/clean-check.js';
import { runStatus } from '../../state/selectors/run-status.js';
import { isSyncing } from '../../state/selectors/sync.js';
import { taskCount } from '../../state/selectors/tasks.js';
import type { Disclosure } from '../audit/disclosures.js';
import { countKinds, groupDisclosures, isCaveat, unexaminedIn } from './caveats.js';

/** A run in one or two sentences, which say no more than its evidence does. */
export interface Headline {
  readonly standing: 'clean' | 'caveats' | 'unfinished';
  readonly text: string;
}

/** Publishing is the last stage, so a run that has begun it has nothing left to check. */
export function isFinished(state: State): boolean {
  const isPublishing = !state.outcome && isAllDone(state) && !isSyncing(state) && publicationOf(state) !== undefined;
  return isPublishing || runStatus(state) === 'DONE';
}

export function headlineOf(state: State, disclosures: readonly Disclosure[]): Headline {
  const caveats = groupDisclosures(disclosures.filter(isCaveat));
  const total = taskCount(state);
  const done = total > 0 ? `${state.counts.DONE} of ${plural(total, 'task')} done` : 'No task has been declared';
  const warning = caveats.length > 0 ? ` Read ${plural(caveats.length, 'caveat')} first: ${countKinds(caveats)}.` : '';
  if (!isFinished(state)) {
    const ending = state.outcome ? `The run is ${state.outcome.status}` : 'The run has not finished';
    return { standing: 'unfinished', text: `${done}. ${ending}.${warning}` };
  }
  if (!cleanPass(state)) {
    return { standing: 'caveats', text: `${done}. The final tree was not checked in a fresh copy.${warning}` };
  }
  if (warning)
    return { standing: 'caveats', text: `${done}, and the final tree was checked in a fresh copy.${warning}` };
  const unexamined = unexaminedIn(state).length;
  const unread = unexamined > 0 ? ` No examiner read ${plural(unexamined, 'task')}.` : '';
  return {
    standing: 'clean',
    text: `${done}. The final tree passed in a fresh copy, and nothing was waived.${unread}`,
  };
}
