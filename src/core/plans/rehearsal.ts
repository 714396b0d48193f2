// Before a run starts, its plan is run once against pretended results, so that a slip in its last call costs nothing.
import { stringify } from 'safe-stable-stringify';
import type { Decision } from '../decision.js';
import { evolve } from '../evolve.js';
import { findMission } from '../gates/missions/state.js';
import type { Entry } from '../journal/events.js';
import type { Json } from '../primitives.js';
import type { Refusal } from '../refusal.js';
import type { State } from '../state.js';
import { declareTasks } from '../tasks/declare.js';
import { findTask } from '../tasks/select.js';
import { nameOf, recordCalls } from './calls.js';
import type { NewCall } from './commands.js';

/** Stands for whatever an agent will answer. */
export const STAND_IN = '‹an answer›';

const FREE_TEXT = ['prompt', 'title', 'question', 'proof'];

export type Pretence =
  | { readonly is: 'refused'; readonly refusal: Refusal }
  | { readonly is: 'settled'; readonly value?: Json }
  | { readonly is: 'unknown' | 'no-result' };

export interface Rehearsal {
  /** With the units of every mission so far declared. */
  readonly state: State;
  pretend(call: NewCall): Pretence;
}

/** Whether an answer will decide more of the call than its wording. */
function isShapedByAnswer({ args }: NewCall): boolean {
  const shape = stringify(args, (key, value) => (FREE_TEXT.includes(key) ? undefined : value));
  return shape?.includes(STAND_IN) === true;
}

export function beginRehearsal(start: State, now: number): Rehearsal {
  const decision = {
    state: start,
    at: now,
    actor: '',
    emit(type, data) {
      const seq = decision.state.last.seq + 1;
      decision.state = evolve(decision.state, { type, data, seq, at: '', actor: '', hash: '' } as Entry);
    },
  } satisfies Decision;

  function finishMission(ordinal: number): Pretence {
    const { state } = decision;
    const units = findMission(state, nameOf(ordinal))?.milestones.flatMap((milestone) => milestone.units) ?? [];
    const waiting = units.filter(({ id }) => !findTask(state, id));
    const refusal = declareTasks(decision, waiting);
    if (refusal) return { is: 'refused', refusal };
    return { is: 'settled', value: { tree: state.head.tree, units: units.map(({ id }) => ({ id, status: 'DONE' })) } };
  }

  function pretend(call: NewCall): Pretence {
    const { hook, args, draw } = call;
    if (hook === 'log') return { is: 'no-result' };
    if (hook === 'now' || hook === 'random') return { is: 'settled', value: draw ?? decision.at };
    if (hook !== 'phase' && isShapedByAnswer(call)) return { is: 'unknown' };
    const ordinal = decision.state.plan.callCount + 1;
    const refusal = recordCalls(decision, [call]);
    if (refusal) return { is: 'refused', refusal };
    switch (hook) {
      case 'phase':
        return { is: 'no-result' };
      case 'sleep':
        decision.at += Math.max(0, Math.ceil(Number(args)));
        return { is: 'settled' };
      case 'council':
        return { is: 'settled', value: 'GO' };
      case 'agent':
        return Object(args).schema ? { is: 'no-result' } : { is: 'settled', value: STAND_IN };
      case 'mission':
        return finishMission(ordinal);
    }
  }

  return {
    get state() {
      return decision.state;
    },
    pretend,
  };
}
