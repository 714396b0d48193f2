// Before a run starts, its plan is run once against made-up results, so that a mistake in its last call costs nothing.

import { stringify } from 'safe-stable-stringify';
import type { Json } from '../base/primitives.js';
import { isRefusal, type Refusal } from '../base/refusal.js';
import type { NewCall } from '../schema/commands/plans.js';
import type { CommandInput } from '../schema/commands/table.js';
import { JOURNAL_VERSION } from '../schema/events/table.js';
import { missionNamed } from '../state/model/mission.js';
import type { State } from '../state/model/state.js';
import { nameOf } from '../workflows/plans/calls.js';
import { decide } from './decide.js';
import { evolve } from './evolve.js';

/** A placeholder for whatever an agent will answer. */
export const PLACEHOLDER = '‹an answer›';

const FREE_TEXT = ['prompt', 'title', 'question', 'proof'];

export type DryRunAnswers =
  | { readonly is: 'refused'; readonly refusal: Refusal }
  | { readonly is: 'settled'; readonly value?: Json }
  | { readonly is: 'unknown' | 'no-result' };

export interface DryRun {
  /** With the units of every mission so far declared. */
  readonly state: State;
  pretend(call: NewCall): DryRunAnswers;
}

/** Whether an answer affects more of the call than its wording. */
function isShapedByAnswer({ args }: NewCall): boolean {
  const shape = stringify(args, (key, value) => (FREE_TEXT.includes(key) ? undefined : value));
  return shape?.includes(PLACEHOLDER) === true;
}

/** The engine decides as it would in a run. No effect is carried out, so the work that it starts never ends. */
export function beginDryRun(start: State, now: number): DryRun {
  let state = start;
  let at = now;

  function give(input: CommandInput): Refusal | undefined {
    const events = decide(state, { ...input, at, actor: '' });
    if (isRefusal(events)) return events;
    for (const event of events)
      state = evolve(state, { ...event, v: JOURNAL_VERSION, seq: state.last.seq + 1, at: '', actor: '', hash: '' });
    return undefined;
  }

  function finishMission(ordinal: number): DryRunAnswers {
    const tasks = missionNamed(state, nameOf(ordinal)).milestones.flatMap(({ units }) => units);
    const refusal = give({ type: 'adopt', data: { tasks } });
    if (refusal) return { is: 'refused', refusal };
    return { is: 'settled', value: { tree: state.head.tree, units: tasks.map(({ id }) => ({ id, status: 'DONE' })) } };
  }

  function pretend(call: NewCall): DryRunAnswers {
    const { hook, args, draw } = call;
    if (hook === 'log') return { is: 'no-result' };
    if (hook === 'now' || hook === 'random') return { is: 'settled', value: draw ?? at };
    if (hook !== 'phase' && isShapedByAnswer(call)) return { is: 'unknown' };
    const { callCount, retries } = state.plan;
    const refusal = give({ type: 'stepPlan', data: { retries, first: callCount + 1, calls: [call] } });
    if (refusal) return { is: 'refused', refusal };
    switch (hook) {
      case 'phase':
        return { is: 'no-result' };
      case 'sleep':
        at += Math.max(0, Math.ceil(Number(args)));
        return { is: 'settled' };
      case 'council':
        return { is: 'settled', value: 'GO' };
      case 'agent':
        return Object(args).schema ? { is: 'no-result' } : { is: 'settled', value: PLACEHOLDER };
      case 'mission':
        return finishMission(callCount + 1);
    }
  }

  return {
    get state() {
      return state;
    },
    pretend,
  };
}
