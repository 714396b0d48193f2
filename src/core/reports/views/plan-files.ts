import { trieValues } from '../../base/trie.js';
import { resultOf } from '../../state/model/plan.js';
import type { State } from '../../state/model/state.js';
import type { ViewFile } from './files.js';

/** The answers that the plan's agents gave, by cache key. */
export function planFiles(state: State): ViewFile[] {
  if (state.kind !== 'plan' || !state.options.cache) return [];
  const entries = trieValues(state.plan.calls).flatMap((call) => {
    const { ordinal, cacheKey, args, sample } = call;
    const result = resultOf(state, call);
    if (cacheKey === undefined || !result) return [];
    return [[cacheKey, { ordinal, call: args, sample, ...result }]];
  });
  return [{ path: `workflows/${state.id}/cache.json`, json: Object.fromEntries(entries) }];
}
