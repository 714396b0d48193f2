import type { Usage } from '../../base/primitives.js';
import type { Reducers } from '../../base/schema-table.js';
import { addUsage } from '../../base/spend.js';
import { trieDelete, trieSet } from '../../base/trie.js';
import type { Entry } from '../../schema/events/table.js';
import type { workflowEvents } from '../../schema/events/workflows.js';
import { chosen } from '../model/attempt.js';
import { findPending, isOptional } from '../model/effect.js';
import type { State } from '../model/state.js';
import { attemptOf, taskById } from '../selectors/tasks.js';
import { coordinatedReducers } from './coordinated.js';
import { councilReducers } from './council.js';
import { countLanding, missionReducers, reopenMissions } from './missions.js';
import { publishReducers } from './publishing.js';

export const workflowReducers: Reducers<typeof workflowEvents, State> = {
  ...councilReducers,
  ...missionReducers,
  ...coordinatedReducers,
  ...publishReducers,
};

function keepChange(state: State, id: string): void {
  const task = taskById(state, id);
  const work = chosen(attemptOf(task))?.work;
  if (work?.files.length) trieSet(state.workflows.changes, task.slot, work);
  else trieDelete(state.workflows.changes, task.slot);
  trieSet(state.workflows.unreviewed, task.slot, task.slot);
}

function setReferred(state: State, id: string | undefined, isReferred: boolean): void {
  if (id === undefined) return;
  const { slot } = taskById(state, id);
  if (isReferred) trieSet(state.workflows.referred, slot, slot);
  else trieDelete(state.workflows.referred, slot);
}

function forget(state: State, id: string): void {
  const { referred, unreviewed, reviews } = state.workflows;
  const { slot } = taskById(state, id);
  trieDelete(referred, slot);
  trieDelete(unreviewed, slot);
  trieDelete(reviews, slot);
}

function countIfLens(state: State, effect: number, usage: Usage | undefined): void {
  const request = findPending(state, effect)?.request;
  if (usage && request && isOptional(request)) state.workflows.lensSpend = addUsage(state.workflows.lensSpend, usage);
}

/** A plan's units follow from the plan, and subtasks from the task that was split, so neither is new work. */
function changesTheWork({ kind }: State, { type, data }: Entry): boolean {
  if (type === 'tasks.declared') return kind === 'dag' && data.tasks.some(({ parent }) => parent === undefined);
  return type === 'task.amended' || type === 'task.removed';
}

/** Keeps the gates' indexes true through the rest of the engine's events. It sees each before its own reducer does. */
export function indexForWorkflows(state: State, entry: Entry): void {
  if (changesTheWork(state, entry)) state.workflows.reshapedAt = entry.seq;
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
      if (entry.data.gate === 'council') state.workflows.personAskedAt = entry.seq;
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
