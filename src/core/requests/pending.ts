import { runOverBudget } from '../budget/caps.js';
import { shareFor } from '../budget/shares.js';
import { trieValues } from '../collections/trie.js';
import type { State } from '../state.js';
import type { Pending } from './state.js';

const usesMachine = ({ request }: Pending): boolean => request.kind === 'checks' || request.kind === 'agent';

/** A clean trial runs alone: it waits for the checks and agents that are under way, and the rest wait for it. */
export function waitsForCleanTrial(state: State, effect: Pending): boolean {
  if (effect.owner !== undefined || !usesMachine(effect)) return false;
  const others = trieValues(state.otherEffects);
  const clean = others.find(({ request }) => request.kind === 'checks' && request.clean);
  if (clean?.id !== effect.id) return clean !== undefined;
  const calls = trieValues(state.agentCalls, state.options.concurrency);
  return [...others, ...calls].some((other) => other.owner !== undefined && usesMachine(other));
}

/**
 * What should be under way now. Because it derives from the state, resuming is the ordinary loop. Agent calls start
 * in the order they were asked for, up to the run's concurrency, and none starts without its share of the budget.
 */
export function pendingEffects(state: State): Pending[] {
  const calls = trieValues(state.agentCalls, state.options.concurrency);
  const hasBudget = runOverBudget(state) === undefined;
  const affordable = calls.filter((call) => call.owner !== undefined || (hasBudget && shareFor(state, call)));
  const pending = [...trieValues(state.otherEffects), ...affordable].filter(
    (effect) => !waitsForCleanTrial(state, effect),
  );
  return state.halt || state.outcome ? pending.filter((effect) => effect.owner !== undefined) : pending;
}

/** Those that wait their turn too. */
export function allPending(state: State): Pending[] {
  return [...trieValues(state.otherEffects), ...trieValues(state.agentCalls)];
}
