import { trieValues } from '../collections/trie.js';
import type { Decision } from '../decision.js';
import { voidAttempt } from '../requests/withdraw.js';
import { haltFor, haltOn } from '../runs/halt.js';
import { worksInPlace } from '../scope/scope.js';
import type { State } from '../state.js';
import type { CheckResult } from './result.js';

/** In place there is one workspace, so one tree is checked at a time. */
export function checkConcurrency(state: State): number {
  return worksInPlace(state.kind) ? 1 : (state.scope.settings.checkConcurrency ?? state.options.concurrency);
}

/** How many more trials may begin now. */
export function checkSlots(state: State): number {
  const running = trieValues(state.otherEffects).filter(({ request }) => request.kind === 'checks').length;
  return Math.max(0, checkConcurrency(state) - running);
}

/** A check that errored uses no attempt. In place the attempt is dropped; unattended it waits for a resume. */
export function stopForFault(decision: Decision, task: string, result: CheckResult): void {
  if (worksInPlace(decision.state.kind)) voidAttempt(decision, task, haltFor(result));
  else haltOn(decision, result);
}
