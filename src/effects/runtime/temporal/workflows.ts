import { proxyActivities } from '@temporalio/workflow';
import type { ActivityInput, Receipt } from '../../../core/engine/workers/protocol.js';

export interface Activities {
  carryOut(ticket: ActivityInput): Promise<Receipt>;
}

const { carryOut } = proxyActivities<Activities>({
  // A worker that is silent for this long is given up. It is also how long the server may be away at no cost.
  heartbeatTimeout: '20 seconds',
  // Temporal demands one. The limits that count are the agent's and the gates' own.
  startToCloseTimeout: '365 days',
  // There is one retry policy, the engine's.
  retry: { maximumAttempts: 1 },
});

/** One claim of one effect. The plan and the DAG are never a workflow: the journal holds them. */
export function alembicEffect(ticket: ActivityInput): Promise<Receipt> {
  return carryOut(ticket);
}
