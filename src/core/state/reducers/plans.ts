import { dictGet, dictSet } from '../../base/dict.js';
import type { Reducers } from '../../base/schema-table.js';
import { trieDelete, trieSet } from '../../base/trie.js';
import type { Hook, planEvents } from '../../schema/events/plans.js';
import { callAt, type PlanState, type Readings, type Settlement } from '../model/plan.js';
import type { State } from '../model/state.js';

const isForStages = (hook: Hook): boolean => hook === 'mission' || hook === 'council';
const without = (ordinals: readonly number[], ordinal: number): number[] =>
  ordinals.filter((other) => other !== ordinal);

function count(plan: PlanState, first: number, calls: number): void {
  if (first !== plan.callCount + 1) throw new Error('broken invariant: ordinals have no gaps');
  plan.callCount += calls;
}

/** Returns its position. */
function appendResult(plan: PlanState, entry: Settlement | Readings): number {
  trieSet(plan.results, plan.resultCount, entry);
  return plan.resultCount++;
}

function nextSample(plan: PlanState, fingerprint: string): number {
  const sample = dictGet(plan.samples, fingerprint) ?? 0;
  dictSet(plan.samples, fingerprint, sample + 1);
  return sample;
}

export const planReducers: Reducers<typeof planEvents, State> = {
  'plan.called'({ plan }, { ordinal, hook, args, fingerprint, place, until }) {
    count(plan, ordinal, 1);
    const after = plan.resultCount;
    const sample = hook === 'agent' ? nextSample(plan, fingerprint) : undefined;
    trieSet(plan.calls, ordinal, { ordinal, hook, args, fingerprint, place, after, sample });
    if (isForStages(hook)) plan.atStages.push(ordinal);
    if (until !== undefined) trieSet(plan.sleeps, ordinal, { ordinal, until });
  },

  'plan.read'({ plan }, readings) {
    count(plan, readings.ordinal, readings.values.length);
    appendResult(plan, readings);
  },

  'plan.settled'(state, { ordinal, result, cacheKey }) {
    const { plan } = state;
    const call = callAt(state, ordinal);
    call.position = appendResult(plan, { ordinal, result });
    call.cacheKey = cacheKey;
    if (isForStages(call.hook)) plan.atStages = without(plan.atStages, ordinal);
    if (call.hook === 'mission' && 'error' in result) plan.failedMissions.push(ordinal);
    if (call.hook === 'sleep') trieDelete(plan.sleeps, ordinal);
  },

  'plan.retried'(state, { ordinals }) {
    const { plan } = state;
    for (const ordinal of ordinals) {
      const call = callAt(state, ordinal);
      if (call.position !== undefined) trieDelete(plan.results, call.position);
      call.position = undefined;
      if (isForStages(call.hook)) plan.atStages.push(ordinal);
      plan.failedMissions = without(plan.failedMissions, ordinal);
    }
    plan.retries++;
    plan.ending = undefined;
  },

  'plan.finished'({ plan }, ending) {
    plan.ending = ending;
  },
};
