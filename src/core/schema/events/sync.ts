import * as z from 'zod';
import { Count, Rev } from '../../base/primitives.js';

/** What to merge into the run's branch: a commit that a person chose, or the ref of the branch that the run began on. */
export const SyncSource = z.strictObject({
  /** As people know it. */
  name: z.string(),
  revision: z.string(),
  ordered: z.literal(true).optional(),
});
export type SyncSource = z.infer<typeof SyncSource>;

/** What git makes of the run's head and `upstream` by itself. The files in conflict hold its markers. */
export const BaseMerge = z.strictObject({ upstream: Rev, rev: Rev, conflicts: z.array(z.string()) });
export type BaseMerge = z.infer<typeof BaseMerge>;

export const syncEvents = {
  'sync.ordered': SyncSource,
  'sync.requested': z.strictObject({ source: SyncSource, onto: Rev }),
  /** `task` is declared next, to land the merge. Without `opened`, there was nothing to merge. */
  'sync.finished': z.strictObject({
    effect: Count,
    opened: z.strictObject({ task: z.string(), merge: BaseMerge }).optional(),
  }),
};
