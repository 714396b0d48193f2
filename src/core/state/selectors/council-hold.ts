import { type CouncilSession, findCouncilSession, RUN_SESSION } from '../model/council.js';
import type { State } from '../model/state.js';

/** The run's council session, unless the tasks have changed since it was convened. */
export function currentCouncilSession(state: State): CouncilSession | undefined {
  const sitting = findCouncilSession(state, RUN_SESSION);
  return sitting && sitting.seq > state.workflows.reshapedAt ? sitting : undefined;
}

/** Whether a person was asked instead of the council about the current tasks. */
export function wasPersonAsked({ approvals, workflows }: State): boolean {
  return approvals.council !== undefined && workflows.personAskedAt > workflows.reshapedAt;
}

/**
 * Whether the council blocks all work. Once it has been requested, only a GO or a person unblocks the work, and only
 * for the tasks that they saw.
 */
export function holdsWork(state: State): boolean {
  const question = state.approvals.council;
  if (!state.options.council && !findCouncilSession(state, RUN_SESSION) && !question) return false;
  const isApproved = wasPersonAsked(state) && question?.ruling?.granted;
  return currentCouncilSession(state)?.tally?.decision !== 'GO' && !isApproved;
}
