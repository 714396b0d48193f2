import { isRefusal } from '../../../core/base/refusal.js';
import { effectOf } from '../../../core/engine/effect-input.js';
import { allPending } from '../../../core/state/selectors/effects.js';
import type { Ledger } from '../../store/journal/ledger.js';
import type { Executor } from './drive.js';

/**
 * A cancel withdraws everything but a landing under way, which may have moved the branch already. If its driver died,
 * this finishes it under the same claim, so that the journal agrees with the branch.
 */
export async function finishLastLanding(ledger: Ledger, execute: Executor, signal: AbortSignal): Promise<void> {
  ledger.refresh();
  const landing = allPending(ledger.state).find(({ request }) => request.kind === 'landing');
  const effect = landing && effectOf(ledger.state, landing);
  if (effect && !isRefusal(effect)) await ledger.submit(await execute(effect, signal));
}
