import { Immer } from 'immer';
import { approvalReducers } from './approvals/evolve.js';
import { attemptReducers } from './attempts/evolve.js';
import { checkReducers } from './checks/evolve.js';
import { forgeReducers } from './forge/state.js';
import { gateReducers, indexForGates } from './gates/evolve.js';
import type { Entry, EVENTS } from './journal/events.js';
import type { Reducers, Stamp } from './journal/schema.js';
import { landingReducers } from './landing/evolve.js';
import { planReducers } from './plans/evolve.js';
import { requestReducers } from './requests/evolve.js';
import { runReducers } from './runs/evolve.js';
import { initialState, type State } from './state.js';
import { taskReducers } from './tasks/evolve.js';

const REDUCERS: Reducers<typeof EVENTS, State> = {
  ...runReducers,
  ...taskReducers,
  ...attemptReducers,
  ...checkReducers,
  ...landingReducers,
  ...approvalReducers,
  ...requestReducers,
  ...planReducers,
  ...gateReducers,
  ...forgeReducers,
};

// Freezing would walk the whole state once after every replay.
const { produce } = new Immer({ autoFreeze: false });

function apply(state: State, entry: Entry): void {
  const reduce = REDUCERS[entry.type] as (state: State, data: Entry['data'], stamp: Stamp) => void;
  indexForGates(state, entry);
  reduce(state, entry.data, entry);
  state.last = { v: entry.v, seq: entry.seq, hash: entry.hash, at: entry.at };
}

function begin(entry: Entry): State {
  if (entry.type !== 'run.started') throw new Error('broken invariant: a journal begins with run.started');
  return initialState(entry.data, entry);
}

/** The reducer. `state` is left as it was. */
export function evolve(state: State | undefined, entry: Entry): State {
  return state ? produce(state, (draft: State) => apply(draft, entry)) : begin(entry);
}

/** The same for many entries, with one copy instead of one each. From the start, there is nothing to copy. */
export function fold(entries: Iterable<Entry>, from?: State): State | undefined {
  if (from) {
    return produce(from, (draft: State) => {
      for (const entry of entries) apply(draft, entry);
    });
  }
  let state: State | undefined;
  for (const entry of entries) {
    if (state) apply(state, entry);
    else state = begin(entry);
  }
  return state;
}
