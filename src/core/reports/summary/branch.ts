import type { Rev } from '../../base/primitives.js';
import { trieValues } from '../../base/trie.js';
import type { Landing, State } from '../../state/model/state.js';
import type { Touch } from './files.js';

/** The commit that the branch's changes are counted from. What a sync brought in is no change of the run's. */
export function branchBase(state: State): Rev {
  const landed = new Set(trieValues(state.landings).map(({ task }) => task));
  return state.sync.merges.findLast(({ task }) => landed.has(task))?.upstream ?? state.base;
}

/** The landings that changed something. A merge is set against what git made of it alone, which leaves its agent's part. */
export function authoredLandings(state: State): Landing[] {
  const merges = new Map(state.sync.merges.map(({ task, rev }) => [task, rev]));
  return trieValues(state.landings).flatMap((landing) => {
    const base = merges.get(landing.task) ?? landing.base;
    merges.delete(landing.task);
    return base.tree === landing.rev.tree ? [] : { ...landing, base };
  });
}

/** `touches` is by landed commit. A file that is renamed keeps the tasks that changed it before. */
export function tasksByPath(state: State, touches: ReadonlyMap<string, readonly Touch[]>): Map<string, Set<string>> {
  const tasks = new Map<string, Set<string>>();
  for (const { task, rev } of authoredLandings(state)) {
    for (const { path, from = path } of touches.get(rev.commit) ?? []) {
      const all = new Set([...(tasks.get(from) ?? []), ...(tasks.get(path) ?? []), task]);
      tasks.set(path, all).set(from, all);
    }
  }
  return tasks;
}
