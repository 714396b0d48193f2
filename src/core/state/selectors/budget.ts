import { isRefusal } from '../../base/refusal.js';
import { exhaustedCap } from '../../base/spend.js';
import type { AgentProfile } from '../../schema/values/agent-profile.js';
import type { Budget } from '../../schema/values/settings.js';
import { spendWithoutLenses } from '../model/coordinated.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';
import { chooseAgent } from './agents.js';

export function budgetOf(state: State): Budget {
  const configured = state.scope.settings.budget;
  if (!state.budgetOverride) return configured;
  return {
    ...configured,
    ...state.budgetOverride,
    perTask: { ...configured.perTask, ...state.budgetOverride.perTask },
  };
}

/** Why no agent may start, if the run's budget is used up. */
export function runOverBudget(state: State): string | undefined {
  const used = exhaustedCap(spendWithoutLenses(state), budgetOf(state));
  return used && `the run's budget is used up (${used})`;
}

export function taskOverBudget(state: State, task: Task): string | undefined {
  const used = exhaustedCap(task.spend, budgetOf(state).perTask);
  return used && `the task's budget is used up (${used})`;
}

export function hasDollarCap({ usd, perTask }: Budget): boolean {
  return (usd ?? perTask?.usd) !== undefined;
}

/** Whether the only caps are in dollars, and the agent reports tokens alone, so that an estimate decides when it stops. */
export function restsOnEstimate({ type, pricePerMillionTokens }: AgentProfile, budget: Budget): boolean {
  const isInTokens = (budget.tokens ?? budget.perTask?.tokens) !== undefined;
  return hasDollarCap(budget) && !isInTokens && !pricePerMillionTokens && (type === 'codex' || type === 'gemini');
}

/** About the agents that the run may use, for which the cap may trip early. */
export function capWarnings(preview: State): string[] {
  const { scope, options } = preview;
  const names = new Set([...Object.keys(scope.settings.agents), options.agent]);
  return [...names].flatMap((name) => {
    const agent = name === undefined ? undefined : chooseAgent(preview, name);
    if (!agent || isRefusal(agent) || !restsOnEstimate(agent.profile, budgetOf(preview))) return [];
    return [`${name} reports no cost, so a cautious estimate counts towards the cap: set its "pricePerMillionTokens"`];
  });
}
