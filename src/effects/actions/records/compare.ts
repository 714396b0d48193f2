import type { BlobId } from '../../../core/base/primitives.js';
import { diffRuns, type RunDiff } from '../../../core/reports/diff/diff.js';
import { openBlobs } from '../../store/journal/blobs.js';
import { readIfPresent } from '../../system/files.js';
import { type RunRecord, stateOf } from './record.js';

export function compareRecords(a: RunRecord, b: RunRecord): RunDiff {
  // Report a history that cannot be folded as damage.
  for (const record of [a, b]) stateOf(record);
  // With the patches of only one side, equal work would look different.
  if (a.blobsDir === undefined || b.blobsDir === undefined) return diffRuns(a.entries, b.entries);
  const [ours, theirs] = [openBlobs(a.blobsDir), openBlobs(b.blobsDir)];
  const read = (id: BlobId): string | undefined => readIfPresent(ours.path(id)) ?? readIfPresent(theirs.path(id));
  return diffRuns(a.entries, b.entries, read);
}
