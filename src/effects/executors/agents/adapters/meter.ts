import type { Usage } from '../../../../core/base/primitives.js';
import type { Claim } from '../../../../core/schema/values/claim.js';
import type { Ledger } from '../../../store/journal/ledger.js';

/** Connects a running agent call to the budget. */
export interface Meter {
  /** Absent on a worker, which has no run folder. */
  readonly claim?: Claim;
  /** All that the call has used so far. `origin` is the epoch that began the call, if that was an earlier one. */
  report(usage: Usage, origin?: number): void;
  /** Aborted when the call has to end for lack of budget. Its outcome is still wanted. */
  readonly overspent: AbortSignal;
}

export interface JournalMeter extends Meter {
  /** Resolves once the last report is in the journal. */
  flushed(): Promise<void>;
}

/**
 * Journals a call's usage as it streams in, so that it counts however the call ends. Reports made during a write are
 * merged into the next.
 */
export function journalMeter(ledger: Ledger, claim: Claim, overspent: AbortSignal): JournalMeter {
  let latest: { usage: Usage; origin?: number } | undefined;
  let writing: Promise<void> = Promise.resolve();
  async function write(): Promise<void> {
    const data = latest;
    latest = undefined;
    if (data) await ledger.submit({ type: 'reportUsage', data: { ...claim, ...data } });
  }
  return {
    claim,
    overspent,
    report(usage, origin) {
      latest = { usage, origin };
      // A journal that cannot be written is reported with the call's outcome.
      writing = writing.then(write).catch(() => {});
    },
    flushed: () => writing,
  };
}
