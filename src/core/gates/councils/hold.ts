import type { State } from '../../state.js';
import { findSitting, RUN_SITTING, type Sitting } from './state.js';

/** The run's sitting, unless the tasks have changed since it was convened. */
export function currentSitting(state: State): Sitting | undefined {
  const sitting = findSitting(state, RUN_SITTING);
  return sitting && sitting.seq > state.gates.reshapedAt ? sitting : undefined;
}

/** Whether a person was asked, in the council's stead, about the tasks as they are now. */
export function wasPersonAsked({ approvals, gates }: State): boolean {
  return approvals.council !== undefined && gates.personAskedAt > gates.reshapedAt;
}

/**
 * Whether the council holds all work back. Once it has been asked for, only a GO or a person lifts that, and only for
 * the tasks that they saw.
 */
export function holdsWork(state: State): boolean {
  const question = state.approvals.council;
  if (!state.options.council && !findSitting(state, RUN_SITTING) && !question) return false;
  const isApproved = wasPersonAsked(state) && question?.ruling?.granted;
  return currentSitting(state)?.tally?.decision !== 'GO' && !isApproved;
}
