import { dictGet } from '../../base/dict.js';
import { invariant } from '../../base/refusal.js';
import type { CouncilRequest, Tally, Vote } from '../../schema/events/council.js';
import type { State } from './state.js';

/** The session that `--council` asks for. */
export const RUN_SESSION = 'run';

export interface CouncilSession extends CouncilRequest {
  readonly seq: number;
  votes: Vote[];
  tally?: Tally;
}

export function findCouncilSession(state: State, name: string): CouncilSession | undefined {
  return dictGet(state.workflows.councilSessions, name);
}

export function councilSessionNamed(state: State, name: string): CouncilSession {
  return invariant(findCouncilSession(state, name), 'the council was convened');
}

export function isInSession(state: State, name: string): boolean {
  const sitting = findCouncilSession(state, name);
  return sitting !== undefined && !sitting.tally;
}

/** Such a NO_GO says nothing about the question, so it may be asked again. */
export function lackedQuorum({ tally }: CouncilSession): boolean {
  return tally !== undefined && tally.score === undefined;
}
