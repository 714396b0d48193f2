import { createHash, hash } from 'node:crypto';
import { createReadStream, existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { BlobId } from '../../../core/base/primitives.js';
import { KEY_CHARS } from '../../../core/base/secrets/private-keys.js';
import { redact, type Secrets } from '../../../core/base/secrets/secrets.js';
import { writeDurably } from '../../system/files.js';
import { Refused } from '../../system/refused.js';

/** Content-addressed files. Each is redacted, and durable before its id is returned. */
export interface Blobs {
  /** The secrets that are redacted from blobs, and from everything else that the run stores. */
  readonly secrets: Secrets;
  put(content: string | Uint8Array): Promise<BlobId>;
  /** Joins the files without holding them in memory. */
  putFiles(paths: readonly string[]): Promise<BlobId>;
  /** Refuses a blob that is missing or does not match its id. */
  bytes(id: BlobId): Promise<Buffer>;
  text(id: BlobId): Promise<string>;
  has(id: BlobId): boolean;
  path(id: BlobId): string;
}

/** What freezing a scope needs. */
export type SmallBlobs = Pick<Blobs, 'put' | 'bytes' | 'text'>;

const CHUNK_BYTES = 1024 * 1024;
const PREFIX = 'sha256:';

export function blobIdOf(content: string | Uint8Array): BlobId {
  return `${PREFIX}${hash('sha256', content)}`;
}

function redactBytes(content: string | Uint8Array, secrets: Secrets): Buffer {
  // Latin-1 maps bytes to characters one to one, so any content can be searched and survives unchanged.
  return Buffer.from(redact(Buffer.from(content).toString('latin1'), secrets), 'latin1');
}

export function openBlobs(folder: string, secrets: Secrets = []): Blobs {
  const path = (id: BlobId): string => join(folder, id.slice(PREFIX.length));

  async function* redacted(paths: readonly string[]): AsyncGenerator<Buffer> {
    const heldBack = Math.max(
      KEY_CHARS,
      ...[...secrets].flatMap(({ spellings }) => spellings.map(({ length }) => length)),
    );
    let rest = '';
    for (const file of paths) {
      for await (const chunk of createReadStream(file, { encoding: 'latin1', highWaterMark: CHUNK_BYTES })) {
        // A secret may straddle two chunks, and the start of a key is needed to recognise its end.
        const text = rest + chunk;
        const lastKey = text.lastIndexOf('-----BEGIN ');
        const whole = lastKey === -1 || lastKey < text.length - KEY_CHARS ? text.length : lastKey;
        const clean = redact(text.slice(0, whole), secrets);
        const cut = Math.max(0, clean.length - heldBack);
        rest = clean.slice(cut) + text.slice(whole);
        yield Buffer.from(clean.slice(0, cut), 'latin1');
      }
    }
    yield Buffer.from(redact(rest, secrets), 'latin1');
  }

  async function bytes(id: BlobId): Promise<Buffer> {
    const content = existsSync(path(id)) ? readFileSync(path(id)) : undefined;
    if (content && blobIdOf(content) === id) return content;
    throw new Refused(
      'journal-damaged',
      `blob ${path(id)} ${content ? 'does not match its name' : 'is missing'}`,
      'restore it from a backup or an exported bundle, or `alembic cancel` this run and start another',
    );
  }

  async function put(content: string | Uint8Array): Promise<BlobId> {
    const clean = redactBytes(content, secrets);
    const id = blobIdOf(clean);
    if (!existsSync(path(id))) await writeDurably(path(id), clean);
    return id;
  }

  return {
    secrets,
    put,
    async putFiles(paths) {
      const isSmall = paths.every((file) => statSync(file).size < CHUNK_BYTES);
      if (isSmall) return put(Buffer.concat(paths.map((file) => readFileSync(file))));
      const sum = createHash('sha256');
      for await (const chunk of redacted(paths)) sum.update(chunk);
      const id = `${PREFIX}${sum.digest('hex')}`;
      if (!existsSync(path(id))) await writeDurably(path(id), redacted(paths));
      return id;
    },
    bytes,
    text: async (id) => (await bytes(id)).toString(),
    has: (id) => existsSync(path(id)),
    path,
  };
}
