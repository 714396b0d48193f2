import { chosen } from '../attempts/state.js';
import { trieDelete, trieSet } from '../collections/trie.js';
import type { Entry } from '../journal/events.js';
import type { Reducers } from '../journal/schema.js';
import type { State } from '../state.js';
import { attemptOf, taskById } from '../tasks/select.js';
import { coordinatedReducers } from './coordinated/evolve.js';
import { councilReducers } from './councils/evolve.js';
import type { gateEvents } from './events.js';
import { countLanding, missionReducers, reopenMissions } from './missions/evolve.js';
import { publishReducers } from './publishing/evolve.js';

export const gateReducers: Reducers<typeof gateEvents, State> = {
  ...councilReducers,
  ...missionReducers,
  ...coordinatedReducers,
  ...publishReducers,
};

function keepChange(state: State, id: string): void {
  const task = taskById(state, id);
  const work = chosen(attemptOf(task))?.work;
  if (work?.files.length) trieSet(state.gates.changes, task.slot, work);
  else trieDelete(state.gates.changes, task.slot);
  trieSet(state.gates.unreviewed, task.slot, task.slot);
}

function setReferred(state: State, id: string | undefined, isReferred: boolean): void {
  if (id === undefined) return;
  const { slot } = taskById(state, id);
  if (isReferred) trieSet(state.gates.referred, slot, slot);
  else trieDelete(state.gates.referred, slot);
}

/** Keeps the gates' indexes true through the rest of the engine's events. It sees each before its own reducer does. */
export function indexForGates(state: State, entry: Entry): void {
  switch (entry.type) {
    case 'verdict.reached':
      keepChange(state, entry.data.task);
      break;
    case 'task.landed':
      countLanding(state, entry.data.task);
      break;
    case 'approval.requested':
      setReferred(state, entry.data.task, entry.data.kind === 'council');
      break;
    case 'approval.granted':
    case 'approval.rejected':
    case 'approval.withdrawn':
      setReferred(state, entry.data.task, false);
      break;
    case 'task.reset':
    case 'task.removed':
      setReferred(state, entry.data.task, false);
      trieDelete(state.gates.unreviewed, taskById(state, entry.data.task).slot);
      break;
    case 'approval.proposed':
    case 'run.resumed':
      if (state.outcome || entry.type === 'approval.proposed') reopenMissions(state, entry.seq);
      break;
  }
}
