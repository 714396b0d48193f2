import { trieValues } from '../collections/trie.js';
import type { Decision } from '../decision.js';
import { type Pending, pendingTrials } from '../requests/state.js';
import { voidAttempt } from '../requests/withdraw.js';
import { haltFor, haltOn } from '../runs/halt.js';
import { worksInPlace } from '../scope/scope.js';
import type { State } from '../state.js';
import type { CheckResult } from './result.js';

/** In place there is one workspace, so one tree is checked at a time. So it is for suites that clash. */
export function checkConcurrency(state: State): number {
  if (worksInPlace(state.kind) || state.sharing?.serial) return 1;
  return state.scope.settings.checkConcurrency ?? state.options.concurrency;
}

/** How many more trials may begin now. */
export function checkSlots(state: State): number {
  return Math.max(0, checkConcurrency(state) - pendingTrials(state).length);
}

const isUnderWay = ({ owner }: Pending): boolean => owner !== undefined;

function excludesAgents({ request, alone }: Pending): boolean {
  return request.kind === 'checks' && (request.clean === true || alone?.withoutAgents === true);
}

/**
 * A trial that must run alone waits for the checks that are under way, and the rest wait for it. For a clean trial,
 * and for one that an agent may have disturbed, the same goes for agents.
 */
export function waitsItsTurn(state: State, effect: Pending): boolean {
  const { kind } = effect.request;
  if (isUnderWay(effect) || (kind !== 'checks' && kind !== 'agent')) return false;
  const trials = pendingTrials(state);
  const quiet = trials.find(excludesAgents);
  if (kind === 'agent') return quiet !== undefined;
  const next = quiet ?? trials.find(({ alone }) => alone || state.sharing?.serial);
  if (!next) return false;
  const calls = quiet ? trieValues(state.agentCalls, state.options.concurrency) : [];
  return next.id !== effect.id || [...trials, ...calls].some(isUnderWay);
}

/** A check that errored uses no attempt. In place the attempt is dropped; unattended it waits for a resume. */
export function stopForFault(decision: Decision, task: string, result: CheckResult): void {
  if (worksInPlace(decision.state.kind)) voidAttempt(decision, task, haltFor(result));
  else haltOn(decision, result);
}
