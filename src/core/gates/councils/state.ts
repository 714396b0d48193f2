import { dictGet } from '../../collections/dict.js';
import { invariant } from '../../refusal.js';
import type { State } from '../../state.js';
import type { Summons, Tally, Vote } from './events.js';

/** The sitting that `--council` asks for. */
export const RUN_SITTING = 'run';

export interface Sitting extends Summons {
  readonly seq: number;
  votes: Vote[];
  tally?: Tally;
}

export function findSitting(state: State, name: string): Sitting | undefined {
  return dictGet(state.gates.sittings, name);
}

export function sittingNamed(state: State, name: string): Sitting {
  return invariant(findSitting(state, name), 'the council was convened');
}

export function isSitting(state: State, name: string): boolean {
  const sitting = findSitting(state, name);
  return sitting !== undefined && !sitting.tally;
}

/** Such a NO_GO says nothing about the question, so the question may be put again. */
export function lackedQuorum({ tally }: Sitting): boolean {
  return tally !== undefined && tally.score === undefined;
}
