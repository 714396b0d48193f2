import { trieValues } from '../../base/trie.js';
import { type Overrides, ruleFiles } from '../../schema/values/scope.js';
import { chosen } from '../../state/model/attempt.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { runOverBudget, taskOverBudget } from '../../state/selectors/budget.js';
import { holdsWork } from '../../state/selectors/council-hold.js';
import { isSyncing, mergingTask, openMergeOf } from '../../state/selectors/sync.js';
import { taskAt, taskById } from '../../state/selectors/tasks.js';
import { checkConcurrency } from '../../state/selectors/turns.js';
import { park, stopsForClearance } from '../approvals/park.js';
import { baseHoldsTasks } from '../base-check/check.js';
import type { Decision } from '../decision.js';
import { requestBuilders } from './builder.js';

export function candidateCount(state: State, task: Task, overrides: Overrides): number {
  const { default: usual, budgetTokens } = state.scope.settings.verification.bestOfN;
  return budgetTokens !== null && task.spend.tokens >= budgetTokens ? 1 : (overrides.bestOf ?? usual);
}

/**
 * Work gives up its place once it is being checked, so that agents do not stand idle while gates run. With a
 * concurrency of 1 it does not: each task then begins where the last one ended.
 */
function hasFreePlace(state: State): boolean {
  const { concurrency } = state.options;
  const beingChecked = concurrency > 1 ? Math.min(state.queue.length, checkConcurrency(state)) : 0;
  return state.active.length - beingChecked < concurrency;
}

/** The queue waits for a task that has lost a race, so it does not wait for a place. */
export function restartAfterRace(decision: Decision, id: string): void {
  const task = taskById(decision.state, id);
  if (task.status === 'PENDING' && task.carry?.lostRace && task.waitingFor === 0 && !holdsWork(decision.state))
    start(decision, task);
}

function nextToStart(state: State): Task | undefined {
  if (isSyncing(state)) {
    const merging = mergingTask(state);
    return merging?.status === 'PENDING' ? merging : undefined;
  }
  const [slot] = trieValues(state.ready, 1);
  return slot === undefined ? undefined : taskAt(state, slot);
}

export function startReadyTasks(decision: Decision): void {
  while (hasFreePlace(decision.state) && !holdsWork(decision.state) && !baseHoldsTasks(decision.state)) {
    const task = nextToStart(decision.state);
    if (!task || !start(decision, task)) return;
  }
}

/** Returns false if the run cannot afford it. */
function start(decision: Decision, task: Task): boolean {
  if (stopsForClearance(decision, task)) return true;
  const { state } = decision;
  const { id, prompt } = task.definition;
  const { overrides } = state.options;
  const rules = ruleFiles(state.scope);
  const merge = openMergeOf(state, task);
  const base = merge?.rev ?? state.head;
  const next = { task: id, attempt: task.attempts + 1, base, candidates: 1, overrides, rules };

  const waived = task.held && chosen(task.held);
  if (task.held && waived) {
    const again = { task: id, attempt: task.held.number };
    decision.emit('attempt.started', { ...next, ...again, base: task.held.base });
    decision.emit('work.submitted', {
      ...again,
      candidate: 1,
      work: waived.work,
      output: waived.output,
      ending: waived.ending,
      dispute: waived.dispute,
      session: waived.session,
    });
    return true;
  }
  const isUntriedMerge = merge?.conflicts.length === 0 && !task.verdict;
  if (prompt === null || task.split || isUntriedMerge) {
    decision.emit('attempt.started', next);
    decision.emit('work.submitted', { task: id, attempt: next.attempt, candidate: 1, output: '' });
    return true;
  }

  if (runOverBudget(state)) return false;
  const overBudget = taskOverBudget(state, task);
  if (overBudget) {
    park(decision, id, 'budget', overBudget);
    return true;
  }
  const kept = task.carry?.work;
  decision.emit('attempt.started', {
    ...next,
    base: merge?.rev ?? kept?.base ?? base,
    candidates: candidateCount(state, task, overrides),
  });
  requestBuilders(decision, id, kept?.rev ?? base);
  return true;
}
