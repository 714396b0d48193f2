import { createReadStream, createWriteStream, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { Parser, type ReadEntry } from 'tar';
import { oneLine } from '../../../core/base/text.js';
import { JOURNAL_FILE } from '../../store/runs/run.js';
import { withJournal } from '../../store/runs/store.js';
import { Refused } from '../../system/refused.js';
import { BLOB_NAME, damagedBundle, PACK_FILE, sizeGuard } from './format.js';

/** Where an entry is unpacked to, or `undefined` for a folder. Only regular files with these few names are created. */
function placeOf(name: string, { path, type }: ReadEntry): string | undefined {
  const place = path.replace(/^\.\//, '');
  const isBlob = place.startsWith('blobs/') && BLOB_NAME.test(place.slice('blobs/'.length));
  if (type === 'File' && (isBlob || place === JOURNAL_FILE || place === PACK_FILE)) return place;
  if (type === 'Directory' && /^(?:\.|blobs\/?)?$/.test(place)) return undefined;
  throw new Refused(
    'bad-input',
    `${name} holds "${oneLine(path)}" (${type}), which is not part of a bundle`,
    `a bundle has only the plain files ${JOURNAL_FILE}, ${PACK_FILE} and blobs/<sha256>: \`alembic export\` makes one`,
  );
}

/** What a tar file may hold besides its files: for each entry's headers, and for padding and reading ahead. */
const ENTRY_SLACK_BYTES = 4096;
const SLACK_BYTES = 4 * 1024 * 1024;

/** An auditor who has packed it again may have left out the compression. */
function tarStream(path: string): Readable {
  const isGzipped = withJournal(path, (file) => file.read(0, 2)).toString('latin1') === '\x1f\x8b';
  // Errors are handled on the stream itself. `compose` would drop one that comes after the last byte was written.
  return isGzipped ? pipeline(createReadStream(path), createGunzip(), () => {}) : createReadStream(path);
}

/** Copies a bundle's files into an empty folder. */
export async function unpackBundle(path: string, folder: string): Promise<void> {
  mkdirSync(join(folder, 'blobs'));
  const count = sizeGuard(path);
  const writes = new Map<string, Promise<void>>();
  const source = tarStream(path);
  // The parser would keep all that follows the last entry in memory, however much that is.
  let allowedBytes = SLACK_BYTES;

  await new Promise<void>((resolve, reject) => {
    const save = (entry: ReadEntry): void => {
      const place = placeOf(path, entry);
      count(place ?? '', entry.size);
      allowedBytes += entry.size + ENTRY_SLACK_BYTES;
      if (place === undefined) return void entry.resume();
      if (writes.has(place)) throw damagedBundle(path, `it holds ${place} twice`);
      writes.set(place, finished(entry.pipe(createWriteStream(join(folder, place), { flags: 'wx' }))).catch(reject));
    };
    const guarded = (entry: ReadEntry): void => {
      try {
        save(entry);
      } catch (error) {
        reject(error);
      }
    };
    const damaged = (error: Error): void => reject(damagedBundle(path, oneLine(error.message)));
    // A ratio of 1 refuses a second layer of compression, which would escape the count.
    const parser = new Parser({ strict: true, maxDecompressionRatio: 1, onReadEntry: guarded });
    parser.on('ignoredEntry', guarded).on('error', damaged).on('end', resolve);
    source.on('error', damaged).pipe(parser);
    source.on('data', (chunk: Buffer) => {
      allowedBytes -= chunk.length;
      if (allowedBytes < 0) reject(damagedBundle(path, 'it holds more than its files'));
    });
  }).finally(() => source.destroy());

  await Promise.all(writes.values());
  const missing = [JOURNAL_FILE, PACK_FILE].find((file) => !writes.has(file));
  if (missing) throw damagedBundle(path, `it has no ${missing}`);
}
