import { rounded, type Spend } from '../../base/spend.js';
import { trieGet } from '../../base/trie.js';
import type { Grading, Inspection, LensReport, RiskTier } from '../../schema/events/coordinated.js';
import type { State } from './state.js';
import type { Task } from './task.js';

export interface Assessment {
  readonly riskTier: RiskTier;
  readonly inspection: Inspection;
  /** Those that were asked. */
  lenses: string[];
  reports: LensReport[];
  grading?: Grading;
}

export interface InspectionRequest {
  readonly kind: 'inspection';
  readonly task?: undefined;
  readonly tasks: readonly string[];
}

export function assessmentOf(state: State, task: Task): Assessment | undefined {
  return trieGet(state.workflows.assessments, task.slot);
}

/** The spend that counts against builders, so that lenses never use up a task's budget. Rounded like every sum. */
export function spendWithoutLenses({ spend, workflows: { lensSpend } }: State): Spend {
  const estimatedUsd = rounded((spend.estimatedUsd ?? 0) - (lensSpend.estimatedUsd ?? 0));
  const { calls, callsWithoutCost, callsWithoutTokens } = spend;
  const [usd, tokens] = [rounded(spend.usd - lensSpend.usd), spend.tokens - lensSpend.tokens];
  return { calls, usd, tokens, callsWithoutCost, callsWithoutTokens, estimatedUsd };
}
