import { createReadStream, createWriteStream, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { Parser, type ReadEntry } from 'tar';
import { oneLine } from '../../core/text.js';
import { Refused } from '../refused.js';
import { JOURNAL_FILE } from '../runs/run.js';
import { BLOB_NAME, damagedBundle, PACK_FILE, sizeGuard } from './format.js';

/** Where an entry goes, or `undefined` for a folder. Nothing is ever made but files with these few names. */
function placeOf(name: string, { path, type }: ReadEntry): string | undefined {
  const place = path.replace(/^\.\//, '');
  const isBlob = place.startsWith('blobs/') && BLOB_NAME.test(place.slice('blobs/'.length));
  if (type === 'File' && (isBlob || place === JOURNAL_FILE || place === PACK_FILE)) return place;
  if (type === 'Directory' && /^(?:\.|blobs\/?)?$/.test(place)) return undefined;
  throw new Refused(
    'bad-input',
    `${name} holds "${oneLine(path)}" (${type}), which is no part of a bundle`,
    `a bundle has only the plain files ${JOURNAL_FILE}, ${PACK_FILE} and blobs/<sha256>: \`alembic export\` makes one`,
  );
}

/** Copies a bundle's files into an empty folder. */
export async function unpackBundle(name: string, path: string, folder: string): Promise<void> {
  mkdirSync(join(folder, 'blobs'));
  const count = sizeGuard(name);
  const seen = new Set<string>();
  const source = createReadStream(path);
  const writes: Promise<void>[] = [];

  await new Promise<void>((resolve, reject) => {
    const save = (entry: ReadEntry): void => {
      const place = placeOf(name, entry);
      count(place ?? '', entry.size);
      if (place === undefined) return void entry.resume();
      if (seen.has(place)) throw damagedBundle(name, `it holds ${place} twice`);
      seen.add(place);
      writes.push(finished(entry.pipe(createWriteStream(join(folder, place), { flags: 'wx' }))).catch(reject));
    };
    const guarded = (entry: ReadEntry): void => {
      try {
        save(entry);
      } catch (error) {
        reject(error);
      }
    };
    // The sizes bound what it grows to, and a log that repeats itself may honestly shrink a thousandfold.
    const parser = new Parser({ strict: true, maxDecompressionRatio: 2000, onReadEntry: guarded });
    parser.on('ignoredEntry', guarded).on('end', resolve);
    parser.on('error', (error: Error) => reject(damagedBundle(name, oneLine(error.message))));
    source.on('error', reject).pipe(parser);
  }).finally(() => source.destroy());

  await Promise.all(writes);
  const missing = [JOURNAL_FILE, PACK_FILE].find((file) => !existsSync(join(folder, file)));
  if (missing) throw damagedBundle(name, `it has no ${missing}`);
}
