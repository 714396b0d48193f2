import { trieValues } from '../../base/trie.js';
import type { PendingEffect } from '../model/effect.js';
import type { State } from '../model/state.js';
import { runOverBudget } from './budget.js';
import { shareFor } from './shares.js';
import { waitsItsTurn } from './turns.js';

/**
 * What should be under way now. Because it derives from the state, resuming is the ordinary loop. Agent calls start
 * in the order they were asked for, up to the run's concurrency, and none starts without its share of the budget.
 */
export function pendingEffects(state: State): PendingEffect[] {
  const calls = trieValues(state.agentEffects, state.options.concurrency);
  const hasBudget = runOverBudget(state) === undefined;
  const affordable = calls.filter((call) => call.owner !== undefined || (hasBudget && shareFor(state, call)));
  const pending = [...trieValues(state.otherEffects), ...affordable].filter((effect) => !waitsItsTurn(state, effect));
  return state.halt || state.outcome ? pending.filter((effect) => effect.owner !== undefined) : pending;
}

/** Includes the effects that may not start yet. */
export function allPending(state: State): PendingEffect[] {
  return [...trieValues(state.otherEffects), ...trieValues(state.agentEffects)];
}
