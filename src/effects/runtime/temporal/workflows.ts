import { proxyActivities } from '@temporalio/workflow';
import type { ActivityInput, ActivityResult } from '../../../core/engine/workers/protocol.js';

export interface Activities {
  carryOut(activityInput: ActivityInput): Promise<ActivityResult>;
}

const { carryOut } = proxyActivities<Activities>({
  // A worker that is silent for this long counts as lost. A server outage shorter than this does no harm.
  heartbeatTimeout: '20 seconds',
  // Temporal requires this timeout. The real limits are the agent's and the gates' own.
  startToCloseTimeout: '365 days',
  // There is one retry policy, the engine's.
  retry: { maximumAttempts: 1 },
});

/** One claim of one effect. The plan and the DAG are never a workflow: the journal holds them. */
export function alembicEffect(activityInput: ActivityInput): Promise<ActivityResult> {
  return carryOut(activityInput);
}
