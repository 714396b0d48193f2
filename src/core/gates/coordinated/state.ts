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
