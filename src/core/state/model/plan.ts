import { type Dict, emptyDict } from '../../base/dict.js';
import { invariant } from '../../base/refusal.js';
import { emptyTrie, type Trie, trieGet, trieValues } from '../../base/trie.js';
import type { PlanEnding } from '../../schema/commands/plans.js';
import type { Call, Result } from '../../schema/events/plans.js';
import type { EventData } from '../../schema/events/table.js';
import type { State } from './state.js';

export interface RecordedCall extends Call {
  readonly ordinal: number;
  /** How many results there were when it was recorded. */
  readonly after: number;
  /** For an agent: how many equal calls came before it. */
  readonly sample?: number;
  /** The index of its result in `results`. */
  position?: number;
  /** Of an agent's answer. */
  cacheKey?: string;
}

export interface Settlement {
  readonly ordinal: number;
  readonly result: Result;
}

/**
 * Consecutive calls of `h.now` or `h.random`. They are kept as one entry, and only here, since a plan may make very
 * many.
 */
export type Readings = EventData<'plan.read'>;

/** A plan's calls and their results. */
export interface PlanState {
  /** By ordinal. Readings are not among them. */
  calls: Trie<RecordedCall>;
  callCount: number;
  /** By position, which is the order of delivery. A failure that was undone leaves a gap. */
  results: Trie<Settlement | Readings>;
  resultCount: number;
  /** By fingerprint: the agent calls so far. */
  samples: Dict<number>;

  /** The ordinals of the missions and councils that have no result yet, and of the missions that failed. */
  atStages: number[];
  failedMissions: number[];
  /** By ordinal: those that have not ended. */
  sleeps: Trie<{ readonly ordinal: number; readonly until: number }>;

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
    atStages: [],
    failedMissions: [],
    sleeps: emptyTrie(),
    retries: 0,
  };
}

export function callAt({ plan }: State, ordinal: number): RecordedCall {
  return invariant(trieGet(plan.calls, ordinal), 'the call was recorded');
}

export function resultOf({ plan }: State, { position }: RecordedCall): Result | undefined {
  const entry = position === undefined ? undefined : trieGet(plan.results, position);
  return entry && 'result' in entry ? entry.result : undefined;
}

/** When the next sleep ends, which is infinitely late if there is none. */
export function nextWake({ plan }: State): number {
  return trieValues(plan.sleeps).reduce((earliest, { until }) => Math.min(earliest, until), Number.POSITIVE_INFINITY);
}

/** Every call so far, readings too, in the order of their ordinals. */
export function allCalls({ plan }: State): Call[] {
  const calls = new Array<Call>(plan.callCount);
  for (const call of trieValues(plan.calls)) calls[call.ordinal - 1] = call;
  for (const entry of trieValues(plan.results)) {
    if ('result' in entry) continue;
    const { ordinal, hook, values } = entry;
    calls.fill({ hook, fingerprint: hook }, ordinal - 1, ordinal - 1 + values.length);
  }
  return calls;
}

/** The results from a position on, in the order in which the plan is to get them. */
export function resultsFrom({ plan }: State, first: number): Settlement[] {
  const entries: (Settlement | Readings)[] = [];
  for (let position = first; position < plan.resultCount; position++) {
    const entry = trieGet(plan.results, position);
    if (entry) entries.push(entry);
  }
  return entries.flatMap((entry) =>
    'result' in entry
      ? entry
      : entry.values.map((value, offset) => ({ ordinal: entry.ordinal + offset, result: { value } })),
  );
}
