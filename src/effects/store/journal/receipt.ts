import { createHash } from 'node:crypto';
import { readManifest } from '../../system/assets.js';
import { errorCode, readIfPresent, replaceFile } from '../../system/files.js';
import type { JournalFile } from './file.js';

const CHUNK_BYTES = 1024 * 1024;

/** Records that this version of alembic found no fault in exactly these first bytes. */
function receiptFor(journal: JournalFile, bytes: number): string {
  const sum = createHash('sha256');
  for (let offset = 0; offset < bytes; offset += CHUNK_BYTES) {
    sum.update(journal.read(offset, Math.min(CHUNK_BYTES, bytes - offset)));
  }
  return `${bytes} ${sum.digest('hex')} ${readManifest().version}`;
}

/** The receipt only saves time, so errors in reading or writing it are ignored. */
function ifPossible<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}

/**
 * Lets `read` skip validating the lines that an earlier call validated, if one hash over them all shows that no byte
 * has changed. The receipt holds no state: that is still folded from every line.
 */
export function withReceipt<T>(path: string, journal: JournalFile, read: (checkedBytes: number) => T): T {
  const kept = ifPossible(() => readIfPresent(path)) ?? '';
  const size = journal.size();
  const claimed = Math.min(Number.parseInt(kept, 10) || 0, size);
  const checkedBytes = kept === receiptFor(journal, claimed) ? claimed : 0;
  // Taken first, so that it cannot cover bytes that were changed after `read` saw them.
  const receipt = checkedBytes < size ? receiptFor(journal, size) : undefined;
  const result = read(checkedBytes);
  if (receipt) ifPossible(() => replaceFile(path, receipt));
  return result;
}
