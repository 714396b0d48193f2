import { rounded, type Spend } from '../../budget/spend.js';
import { trieGet } from '../../collections/trie.js';
import type { State } from '../../state.js';
import type { Task } from '../../tasks/state.js';
import type { Grading, Inspection, LensReport, RiskTier } from './events.js';

export interface Review {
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

export function reviewOf(state: State, task: Task): Review | undefined {
  return trieGet(state.gates.reviews, task.slot);
}

/** What the run's budget holds the work to, so that advice never costs a task its turn. Rounded as every sum is. */
export function spendWithoutLenses({ spend, gates: { lensSpend } }: State): Spend {
  const estimatedUsd = rounded((spend.estimatedUsd ?? 0) - (lensSpend.estimatedUsd ?? 0));
  return { ...spend, usd: rounded(spend.usd - lensSpend.usd), estimatedUsd, tokens: spend.tokens - lensSpend.tokens };
}
