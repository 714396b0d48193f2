import type { State } from '../../state.js';
import { findSitting, RUN_SITTING } from './state.js';

/** Whether the council still holds all work back. Once it has been asked for, only a GO or a person lifts that. */
export function holdsWork(state: State): boolean {
  const sitting = findSitting(state, RUN_SITTING);
  const question = state.approvals.council;
  if (!state.options.council && !sitting && !question) return false;
  return sitting?.tally?.decision !== 'GO' && question?.ruling?.granted !== true;
}
