import { type Dict, emptyDict } from '../collections/dict.js';
import { emptyTrie, type Trie, trieGet } from '../collections/trie.js';
import { invariant } from '../refusal.js';
import type { State } from '../state.js';
import type { PlanEnding } from './commands.js';
import type { Call, Result } from './events.js';

export interface RecordedCall extends Call {
  /** How many results there were when it was recorded. */
  readonly after: number;
  /** For an agent: how many equal calls came before it. */
  readonly sample?: number;
  /** Where its result stands in `results`. */
  position?: number;
  /** Of an agent's answer. */
  cacheKey?: string;
}

export interface Settlement {
  readonly ordinal: number;
  readonly result: Result;
}

/** What a plan has called, and been told. */
export interface PlanState {
  /** By ordinal. */
  calls: Trie<RecordedCall>;
  callCount: number;
  /** By position, which is the order of delivery. A failure that was taken back leaves a gap. */
  results: Trie<Settlement>;
  resultCount: number;
  /** By fingerprint: the agent calls so far. */
  samples: Dict<number>;

  /** The ordinals of the missions and councils that have no result yet, and of the missions that failed. */
  atGates: number[];
  failedMissions: number[];
  /** The earliest to end comes first. */
  sleeps: { readonly ordinal: number; readonly until: number }[];

  retries: number;
  ending?: PlanEnding;
}

export function initialPlanState(): PlanState {
  return {
    calls: emptyTrie(),
    callCount: 0,
    results: emptyTrie(),
    resultCount: 0,
    samples: emptyDict(),
    atGates: [],
    failedMissions: [],
    sleeps: [],
    retries: 0,
  };
}

export function callAt({ plan }: State, ordinal: number): RecordedCall {
  return invariant(trieGet(plan.calls, ordinal), 'the call was recorded');
}

export function resultOf({ plan }: State, { position }: RecordedCall): Result | undefined {
  return position === undefined ? undefined : trieGet(plan.results, position)?.result;
}

/** The results from a position on, in the order in which the plan is to get them. */
export function resultsFrom({ plan }: State, position: number): Settlement[] {
  const length = plan.resultCount - position;
  return Array.from({ length }, (_, offset) => trieGet(plan.results, position + offset) ?? []).flat();
}
