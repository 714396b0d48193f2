import { trieValues } from '../../base/trie.js';
import { routeOf } from '../../schema/values/route.js';
import { type PendingEffect, pendingTrials } from '../model/effect.js';
import type { State } from '../model/state.js';

/** In `execute` there is one workspace, so one tree is checked at a time. The same goes for suites that clash. */
export function checkConcurrency(state: State): number {
  if (routeOf(state).workspace === 'checkout' || state.sharing?.serial) return 1;
  return state.scope.settings.checkConcurrency ?? state.options.concurrency;
}

/** Whether one trial may run two copies of the suite at once. It must have been seen to need no port of its own. */
export function suitesMayOverlap({ sharing, scope }: State): boolean {
  if (sharing?.serial || sharing?.flaked || scope.settings.checkConcurrency === 1) return false;
  return !sharing?.chosen.length && !sharing?.recurring?.length;
}

/** How many more trials may begin now. */
export function checkSlots(state: State): number {
  return Math.max(0, checkConcurrency(state) - pendingTrials(state).length);
}

const isUnderWay = ({ owner }: PendingEffect): boolean => owner !== undefined;

function excludesAgents({ request, alone }: PendingEffect): boolean {
  return request.kind === 'checks' && (request.clean === true || alone?.withoutAgents === true);
}

/**
 * A trial that must run alone waits for the checks that are under way, and the rest wait for it. For a clean trial,
 * and for one that an agent may have disturbed, the same goes for agents.
 */
export function waitsItsTurn(state: State, effect: PendingEffect): boolean {
  const { kind } = effect.request;
  if (isUnderWay(effect) || (kind !== 'checks' && kind !== 'agent')) return false;
  const trials = pendingTrials(state);
  const quiet = trials.find(excludesAgents);
  if (kind === 'agent') return quiet !== undefined;
  const next = quiet ?? trials.find(({ alone }) => alone || state.sharing?.serial);
  if (!next) return false;
  const calls = quiet ? trieValues(state.agentEffects, state.options.concurrency) : [];
  return next.id !== effect.id || [...trials, ...calls].some(isUnderWay);
}
