import { fold } from '../../../core/engine/evolve.js';
import { stepsOf } from '../../../core/engine/steps.js';
import { type Disclosure, disclosuresOf } from '../../../core/reports/audit/disclosures.js';
import type { Entry } from '../../../core/schema/events/table.js';
import type { State } from '../../../core/state/model/state.js';
import { readEntries } from '../../../effects/store/runs/summary.js';

const REMEMBERED_STATES = 16;

/** What some lines of a journal disclose. `afterHash` is that of the line before them. */
export type DisclosureReader = (dir: string, afterHash: string, entries: readonly Entry[]) => Disclosure[];

/** This takes a copy of the state for each line, which would be too slow in the page. */
export function disclosureReader(): DisclosureReader {
  const statesByHash = new Map<string, State>();
  return (dir, afterHash, entries) => {
    const disclosures: Disclosure[] = [];
    const skipped = (entries[0]?.seq ?? 1) - 1;
    let state = statesByHash.get(afterHash);
    try {
      if (skipped > 0) state ??= fold(readEntries(dir).slice(0, skipped));
      for (const step of stepsOf(entries, state)) {
        disclosures.push(...disclosuresOf(step));
        state = step.after;
      }
    } catch {
      // The page folds the same lines, and reports the one that cannot follow.
    }
    if (state) statesByHash.set(state.last.hash, state);
    for (const hash of [...statesByHash.keys()].slice(0, -REMEMBERED_STATES)) statesByHash.delete(hash);
    return disclosures;
  };
}
