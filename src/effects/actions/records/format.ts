import { Refused } from '../../system/refused.js';

// A bundle is a gzipped tar file of `events.jsonl`, `blobs/<sha256>` and `objects.pack`, and nothing else. It has no
// refs and no git config: the journal names every commit that matters.

export const PACK_FILE = 'objects.pack';
export const BLOB_NAME = /^[0-9a-f]{64}$/;

const GiB = 1024 ** 3;

export const BUNDLE_LIMITS = {
  files: 1_000_000,
  /** The total size of its files, uncompressed. */
  bytes: 4 * GiB,
  /** The journal and the pack are each held in memory. */
  journalBytes: GiB / 2,
  packBytes: GiB,
  /** The total size of its git objects, uncompressed and with deltas applied. */
  objectBytes: 8 * GiB,
} as const;

export function overLimit(name: string, what: string, limitBytes: number): Refused {
  return new Refused(
    'bad-input',
    `${name} is too large: ${what} would take more than ${limitBytes / GiB} GiB`,
    'audit the run by its id, in the repository where it was made',
  );
}

export function damagedBundle(name: string, what: string): Refused {
  return new Refused('journal-damaged', `the bundle ${name} is damaged: ${what}`, 'ask for another copy of it');
}

/** Adds up the declared sizes of a bundle's files, so that an oversized bundle is refused before it is read. */
export function sizeGuard(name: string): (path: string, size: number) => void {
  const own = new Map<string, number>([
    ['events.jsonl', BUNDLE_LIMITS.journalBytes],
    [PACK_FILE, BUNDLE_LIMITS.packBytes],
  ]);
  let files = 0;
  let bytes = 0;
  return (path, size) => {
    const limit = own.get(path);
    if (limit !== undefined && size > limit) throw overLimit(name, path, limit);
    bytes += size;
    if (bytes > BUNDLE_LIMITS.bytes) throw overLimit(name, 'its files', BUNDLE_LIMITS.bytes);
    if (++files > BUNDLE_LIMITS.files) {
      throw new Refused('bad-input', `${name} has more than ${BUNDLE_LIMITS.files} files`, 'audit the run by its id');
    }
  };
}
