import { park, stopsForClearance } from '../approvals/park.js';
import { runOverBudget, taskOverBudget } from '../budget/caps.js';
import { checkConcurrency } from '../checks/turns.js';
import { trieValues } from '../collections/trie.js';
import type { Decision } from '../decision.js';
import { holdsWork } from '../gates/councils/hold.js';
import type { Overrides } from '../scope/scope.js';
import type { State } from '../state.js';
import { taskAt } from '../tasks/select.js';
import type { Task } from '../tasks/state.js';
import { requestBuilders } from './builder.js';
import { chosen } from './state.js';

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

export function startReadyTasks(decision: Decision): void {
  while (hasFreePlace(decision.state) && !holdsWork(decision.state)) {
    const [slot] = trieValues(decision.state.ready, 1);
    if (slot === undefined || !start(decision, taskAt(decision.state, slot))) return;
  }
}

/** Returns false if the run cannot afford it. */
function start(decision: Decision, task: Task): boolean {
  if (stopsForClearance(decision, task)) return true;
  const { state } = decision;
  const { id, prompt } = task.definition;
  const { overrides } = state.options;
  const rules = Object.values(state.scope.files).flatMap((file) => file?.path ?? []);
  const next = { task: id, attempt: task.attempts + 1, base: state.head, candidates: 1, overrides, rules };

  const waived = task.held && chosen(task.held);
  if (task.held && waived) {
    const again = { task: id, attempt: task.held.number };
    decision.emit('attempt.started', { ...next, ...again, base: task.held.base });
    decision.emit('work.submitted', {
      ...again,
      candidate: 1,
      work: waived.work,
      output: waived.output,
      session: waived.session,
    });
    return true;
  }
  if (prompt === null || task.split) {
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
    base: kept?.base ?? state.head,
    candidates: candidateCount(state, task, overrides),
  });
  requestBuilders(decision, id, kept?.rev ?? state.head);
  return true;
}
