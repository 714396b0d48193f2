import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { Header } from 'tar';
import { commitsNamedIn } from '../../../core/reports/audit/references.js';
import { JOURNAL_FILE } from '../../store/runs/run.js';
import { writeDurably } from '../../system/files.js';
import type { Repo } from '../../system/git/repo.js';
import { BLOB_NAME, PACK_FILE, sizeGuard } from '../records/format.js';
import { packCommits } from '../records/git-pack.js';
import type { RunRecord } from '../records/record.js';

const BLOCK_BYTES = 512;

interface Member {
  readonly path: string;
  readonly size: number;
  content(): Iterable<Buffer> | AsyncIterable<Buffer>;
}

const inMemory = (path: string, bytes: Buffer): Member => ({ path, size: bytes.length, content: () => [bytes] });

/** Every blob in the folder, since a test report may name a log that the journal does not. */
function blobsIn(folder: string | undefined): Member[] {
  if (folder === undefined || !existsSync(folder)) return [];
  return readdirSync(folder)
    .filter((name) => BLOB_NAME.test(name))
    .sort()
    .map((name) => ({
      path: `blobs/${name}`,
      size: statSync(join(folder, name)).size,
      content: () => createReadStream(join(folder, name)),
    }));
}

/** Entries have no owner and no time, so that the archive reveals nothing about this machine. */
async function* archive(members: readonly Member[]): AsyncGenerator<Buffer> {
  for (const { path, size, content } of members) {
    const block = Buffer.alloc(BLOCK_BYTES);
    new Header({ path, size, type: 'File', mode: 0o644, uid: 0, gid: 0, mtime: new Date(0) }).encode(block);
    yield block;
    yield* content();
    yield Buffer.alloc((BLOCK_BYTES - (size % BLOCK_BYTES)) % BLOCK_BYTES);
  }
  yield Buffer.alloc(2 * BLOCK_BYTES);
}

/** The file appears whole or not at all. */
export async function writeBundle(record: RunRecord, repo: Repo, path: string): Promise<void> {
  const pack = await packCommits(repo, commitsNamedIn(record.entries));
  const members = [inMemory(JOURNAL_FILE, record.journal), ...blobsIn(record.blobsDir), inMemory(PACK_FILE, pack)];
  const count = sizeGuard('the bundle');
  for (const member of members) count(member.path, member.size);
  await writeDurably(path, Readable.from(archive(members), { objectMode: false }).compose(createGzip()));
}
