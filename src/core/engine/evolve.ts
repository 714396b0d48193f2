import { Immer } from 'immer';
import type { Reducers, Stamp } from '../base/schema-table.js';
import type { Entry, EVENTS } from '../schema/events/table.js';
import { initialState, type State } from '../state/model/state.js';
import { approvalReducers } from '../state/reducers/approvals.js';
import { attemptReducers } from '../state/reducers/attempts.js';
import { checkReducers } from '../state/reducers/checks.js';
import { effectReducers } from '../state/reducers/effects.js';
import { examinationReducers } from '../state/reducers/examination.js';
import { forgeReducers } from '../state/reducers/forge.js';
import { landingReducers } from '../state/reducers/landing.js';
import { noteReducers } from '../state/reducers/notes.js';
import { planReducers } from '../state/reducers/plans.js';
import { runReducers } from '../state/reducers/runs.js';
import { syncReducers } from '../state/reducers/sync.js';
import { taskReducers } from '../state/reducers/tasks.js';
import { workflowReducers } from '../state/reducers/workflows.js';

const REDUCERS: Reducers<typeof EVENTS, State> = {
  ...runReducers,
  ...taskReducers,
  ...attemptReducers,
  ...checkReducers,
  ...examinationReducers,
  ...landingReducers,
  ...syncReducers,
  ...approvalReducers,
  ...noteReducers,
  ...effectReducers,
  ...planReducers,
  ...workflowReducers,
  ...forgeReducers,
};

// Freezing would walk the whole state once after every replay.
const { produce } = new Immer({ autoFreeze: false });

function apply(state: State, entry: Entry): void {
  const reduce = REDUCERS[entry.type] as (state: State, data: Entry['data'], stamp: Stamp) => void;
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
