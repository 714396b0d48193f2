import type { Rev } from '../../base/primitives.js';
import type { BaseMerge, SyncSource } from '../../schema/events/sync.js';
export interface SyncRequest {
  readonly kind: 'sync';
  readonly task?: never;
  readonly source: SyncSource;
  readonly onto: Rev;
}

/** A merge of the moved base, and the task that lands it. */
export interface Sync extends BaseMerge {
  readonly task: string;
  readonly name: string;
}

export interface SyncState {
  /** What a person has asked for, until the attempts under way are over. */
  ordered?: SyncSource;
  /** The `seq` of the latest request, which is also the id of its effect. */
  requestedAt: number;
  /** Every merge so far, the earliest first. Only the last can be unfinished. */
  merges: Sync[];
}
