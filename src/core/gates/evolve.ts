import { chosen } from '../attempts/state.js';
import { addUsage } from '../budget/spend.js';
import { trieDelete, trieSet } from '../collections/trie.js';
import type { Entry } from '../journal/events.js';
import type { Reducers } from '../journal/schema.js';
import type { Usage } from '../primitives.js';
import { findPending, isOptional } from '../requests/state.js';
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

function forget(state: State, id: string): void {
  const { referred, unreviewed, reviews } = state.gates;
  const { slot } = taskById(state, id);
  trieDelete(referred, slot);
  trieDelete(unreviewed, slot);
  trieDelete(reviews, slot);
}

function countIfLens(state: State, effect: number, usage: Usage | undefined): void {
  const request = findPending(state, effect)?.request;
  if (usage && request && isOptional(request)) state.gates.lensSpend = addUsage(state.gates.lensSpend, usage);
}

/** A plan's units follow from the plan, and subtasks from the task that was split, so neither is new work. */
function changesTheWork({ kind }: State, { type, data }: Entry): boolean {
  if (type === 'tasks.declared') return kind === 'dag' && data.tasks.some(({ parent }) => parent === undefined);
  return type === 'task.amended' || type === 'task.removed';
}

/** Keeps the gates' indexes true through the rest of the engine's events. It sees each before its own reducer does. */
export function indexForGates(state: State, entry: Entry): void {
  if (changesTheWork(state, entry)) state.gates.reshapedAt = entry.seq;
  switch (entry.type) {
    case 'verdict.reached':
      keepChange(state, entry.data.task);
      break;
    case 'task.landed':
      countLanding(state, entry.data.task);
      break;
    case 'agent.finished':
      countIfLens(state, entry.data.effect, entry.data.outcome.usage);
      break;
    case 'effect.deferred':
      countIfLens(state, entry.data.effect, entry.data.usage);
      break;
    case 'approval.requested':
      if (entry.data.gate === 'council') state.gates.personAskedAt = entry.seq;
      setReferred(state, entry.data.task, entry.data.kind === 'council');
      break;
    case 'approval.granted':
    case 'approval.rejected':
    case 'approval.withdrawn':
      setReferred(state, entry.data.task, false);
      break;
    case 'task.reset':
    case 'task.removed':
      forget(state, entry.data.task);
      break;
    case 'approval.proposed':
      reopenMissions(state, entry.seq);
      break;
    case 'run.resumed':
      if (state.outcome) reopenMissions(state, entry.seq);
      break;
  }
}
