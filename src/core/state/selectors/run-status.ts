import { dictGet } from '../../base/dict.js';
import { trieValues } from '../../base/trie.js';
import { routeOf } from '../../schema/values/route.js';
import type { State } from '../model/state.js';
import { runOverBudget } from './budget.js';
import { CLEAN_CHECK, cleanPass, isAllDone } from './clean-check.js';
import { pendingEffects } from './effects.js';

/** WAITING is for a person: an approval, or a higher budget. HALTED is a fault of the environment. */
export type RunStatus = 'RUNNING' | 'WAITING' | 'HALTED' | 'DONE' | 'FAILED' | 'CANCELLED';

export function isStopped(state: State): boolean {
  return state.outcome !== undefined || state.halt !== undefined;
}

const hasReadyTask = (state: State): boolean => trieValues(state.ready, 1).length > 0;
const hasAgentCall = (state: State): boolean => trieValues(state.agentEffects, 1).length > 0;

/** No task is under way or able to start, and no effect is pending. */
export function isIdle(state: State): boolean {
  const hasEffect = hasAgentCall(state) || trieValues(state.otherEffects, 1).length > 0;
  return state.counts.RUNNING === 0 && !hasReadyTask(state) && !hasEffect;
}

/** Why an agent that the run needs cannot start. */
export function budgetStop(state: State): string | undefined {
  return hasReadyTask(state) || hasAgentCall(state) ? runOverBudget(state) : undefined;
}

/** It is asked for in the batch that makes the last task DONE, so only a run that ended in format 1 has none. */
export function awaitsCleanCheck(state: State): boolean {
  return (
    state.counts.DONE > 0 &&
    isAllDone(state) &&
    dictGet(state.runTrials, CLEAN_CHECK) !== undefined &&
    !cleanPass(state)
  );
}

export function runStatus(state: State): RunStatus {
  if (state.outcome) return state.outcome.status;
  if (state.halt) return 'HALTED';
  const asksPerson = state.counts.PARKED > 0 || Object.values(state.approvals).some((gate) => !gate.ruling);
  if (routeOf(state).drivenBy === 'engine') {
    return (asksPerson || budgetStop(state)) && pendingEffects(state).length === 0 ? 'WAITING' : 'RUNNING';
  }
  if (isAllDone(state)) return awaitsCleanCheck(state) ? 'RUNNING' : 'DONE';
  if (!isIdle(state)) return 'RUNNING';
  return asksPerson ? 'WAITING' : 'FAILED';
}
