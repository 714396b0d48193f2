import type { AgentOutcome } from '../agents/outcome.js';
import type { Deciders, Decision } from '../decision.js';
import type { AgentRequest } from '../requests/events.js';
import type { planCommands } from './commands.js';

export const PLAN_ROLE = 'plan';

export const planDeciders: Deciders<typeof planCommands> = {};

/** An agent that the plan asked has answered, or failed by its own fault. */
export function hearAnswer(_decision: Decision, _request: AgentRequest, _outcome: AgentOutcome): void {}

export function advancePlan(_decision: Decision): void {}

/** A run that had failed is resumed. */
export function reopenPlan(_decision: Decision): void {}
