// A failure that ended a plan is not final: resuming the run undoes it, and keeps every other result.
import { trieValues } from '../../base/trie.js';
import type { Decision } from '../../lifecycle/decision.js';
import type { Hook } from '../../schema/events/plans.js';
import { callAt, type RecordedCall, resultOf } from '../../state/model/plan.js';
import type { State } from '../../state/model/state.js';
import { councilOutcome } from '../council/convene.js';
import { missionOutcome } from '../missions/open.js';
import { nameOf, ordinalOf, refusalAt, startCall } from './calls.js';

const PAID: readonly Hook[] = ['agent', 'council', 'mission'];

/** The position of the first result that the plan did not get past. A failure before it was dealt with. */
function firstFatalPosition(state: State): number {
  const failure = state.plan.ending?.failure;
  if (!failure) return state.plan.resultCount;
  const thrown = failure.cause === undefined ? undefined : callAt(state, failure.cause).position;
  return thrown ?? trieValues(state.plan.calls).findLast(({ hook }) => PAID.includes(hook))?.after ?? 0;
}

function ordinalsWhere(state: State, hook: Hook, test: (call: RecordedCall) => boolean): number[] {
  return trieValues(state.plan.calls).flatMap((call) => (call.hook === hook && test(call) ? [call.ordinal] : []));
}

/** Restarts the calls that were withdrawn when the plan ended, and those whose failure is undone. */
function restartAgents(decision: Decision): void {
  const { state } = decision;
  const names = trieValues(state.agentEffects).flatMap(({ request }) =>
    request.kind === 'agent' && request.role === 'plan' ? [ordinalOf(request.name)] : [],
  );
  const underWay = new Set(names);
  for (const ordinal of ordinalsWhere(state, 'agent', ({ position }) => position === undefined)) {
    const refusal = underWay.has(ordinal) ? undefined : startCall(decision, ordinal);
    if (!refusal) continue;
    const { message } = refusalAt(callAt(state, ordinal), refusal);
    decision.emit('plan.settled', { ordinal, result: { error: message } });
  }
}

function retry(decision: Decision, ordinals: number[]): void {
  if (ordinals.length === 0) return;
  decision.emit('plan.retried', { ordinals });
  restartAgents(decision);
}

/** A failed mission is reopened when the run is resumed, or one of its units is proposed again. */
function reopenedMissions(state: State): number[] {
  return state.plan.failedMissions.filter((ordinal) => missionOutcome(state, nameOf(ordinal))?.ok !== false);
}

export function retryReopenedMissions(decision: Decision): void {
  retry(decision, reopenedMissions(decision.state));
}

/** A run that had failed is resumed. */
export function reopenPlan(decision: Decision): void {
  const { state } = decision;
  const fatal = firstFatalPosition(state);
  const isLate = ({ position = -1 }: RecordedCall): boolean => position >= fatal;
  const agents = ordinalsWhere(state, 'agent', (call) => isLate(call) && 'error' in (resultOf(state, call) ?? {}));

  // A council is convened again only if too few members answered.
  const councils = ordinalsWhere(state, 'council', isLate);
  for (const ordinal of councils) startCall(decision, ordinal);
  const sitting = councils.filter((ordinal) => councilOutcome(decision.state, nameOf(ordinal)) === undefined);

  retry(decision, [...agents, ...sitting, ...reopenedMissions(state)]);
}
