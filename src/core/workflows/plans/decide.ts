import { refuse } from '../../base/refusal.js';
import { trieValues } from '../../base/trie.js';
import type { Deciders, Decision } from '../../lifecycle/decision.js';
import { withdraw } from '../../lifecycle/pending/withdraw.js';
import type { PlanEnding, planCommands } from '../../schema/commands/plans.js';
import type { AgentRequestOf } from '../../schema/events/effects.js';
import type { Result } from '../../schema/events/plans.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import { callAt } from '../../state/model/plan.js';
import type { State } from '../../state/model/state.js';
import { isStopped } from '../../state/selectors/run-status.js';
import { councilOutcome } from '../council/convene.js';
import { missionOutcome } from '../missions/open.js';
import { nameOf, ordinalOf, recordCalls } from './calls.js';
import { retryReopenedMissions } from './retry.js';

/**
 * Withdraws the calls that are still running, unless a failed call ended the plan: a resume then continues from them.
 */
function finish(decision: Decision, ending: PlanEnding): void {
  decision.emit('plan.finished', ending);
  if (ending.failure?.cause !== undefined) return;
  const unread = trieValues(decision.state.agentEffects).filter(
    ({ request }) => request.kind === 'agent' && request.role === 'plan',
  );
  withdraw(decision, ...unread.map(({ id }) => id));
}

export const planDeciders: Deciders<typeof planCommands> = {
  stepPlan(decision, { retries, first, calls, ending }) {
    const { state } = decision;
    const { plan } = state;
    if (isStopped(state) || plan.ending || plan.retries !== retries || plan.callCount + 1 !== first) {
      return refuse('stale', 'the plan has moved on since', 'replay it from the journal');
    }
    return recordCalls(decision, calls) ?? (ending && finish(decision, ending));
  },

  // The time that the command brings is all that `advancePlan` needs.
  wakePlan() {},

  haltPlan(decision, { why }) {
    if (!isStopped(decision.state)) decision.emit('run.halted', why);
  },
};

/** An agent that the plan asked has answered, or failed by its own fault. */
export function onPlanAgentAnswered(
  decision: Decision,
  { name, schema }: AgentRequestOf<'plan'>,
  outcome: AgentOutcome,
): void {
  const { failure, answer, value, cacheKey } = outcome;
  const ordinal = ordinalOf(name);
  if (failure) decision.emit('plan.settled', { ordinal, result: { error: `h.agent failed: ${failure.message}` } });
  else decision.emit('plan.settled', { ordinal, result: schema === undefined ? { answer } : { value }, cacheKey });
}

function resultFromStages(state: State, ordinal: number): Result | undefined {
  if (callAt(state, ordinal).hook === 'council') {
    const value = councilOutcome(state, nameOf(ordinal));
    return value && { value };
  }
  const outcome = missionOutcome(state, nameOf(ordinal));
  return outcome && (outcome.ok ? { value: outcome.value } : { error: outcome.message });
}

export function advancePlan(decision: Decision): void {
  retryReopenedMissions(decision);
  const { atStages, sleeps } = decision.state.plan;
  for (const ordinal of atStages) {
    const result = resultFromStages(decision.state, ordinal);
    if (result) decision.emit('plan.settled', { ordinal, result });
  }
  const due = trieValues(sleeps).filter(({ until }) => until <= decision.at);
  for (const { ordinal } of due.sort((a, b) => a.until - b.until)) {
    decision.emit('plan.settled', { ordinal, result: {} });
  }
}
