import { createHash, hash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BlobId } from '../../core/primitives.js';
import { redact, type Secret } from '../../core/secrets.js';
import { writeDurably } from '../files.js';
import { Refused } from '../refused.js';

/** Content-addressed files. Each is redacted, and durable before its id is returned. */
export interface Blobs {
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

const PREFIX = 'sha256:';

export function blobIdOf(content: string | Uint8Array): BlobId {
  return `${PREFIX}${hash('sha256', content)}`;
}

// Latin-1 maps bytes to characters one to one, so any content can be searched and survives unchanged.
const asBytes = (secrets: readonly Secret[]): Secret[] =>
  secrets.map(({ name, value }) => ({ name, value: Buffer.from(value).toString('latin1') }));

export function redactBytes(content: string | Uint8Array, secrets: readonly Secret[]): Buffer {
  return Buffer.from(redact(Buffer.from(content).toString('latin1'), asBytes(secrets)), 'latin1');
}

export function openBlobs(folder: string, secrets: readonly Secret[] = []): Blobs {
  const byteSecrets = asBytes(secrets);
  const path = (id: BlobId): string => join(folder, id.slice(PREFIX.length));

  async function* redacted(paths: readonly string[]): AsyncGenerator<Buffer> {
    const heldBack = byteSecrets[0]?.value.length ?? 0;
    let rest = '';
    for (const file of paths) {
      for await (const chunk of createReadStream(file, 'latin1')) {
        // A secret may straddle two chunks.
        const text = redact(rest + chunk, byteSecrets);
        const cut = Math.max(0, text.length - heldBack);
        rest = text.slice(cut);
        yield Buffer.from(text.slice(0, cut), 'latin1');
      }
    }
    yield Buffer.from(rest, 'latin1');
  }

  async function bytes(id: BlobId): Promise<Buffer> {
    const content = existsSync(path(id)) ? await readFile(path(id)) : undefined;
    if (content && blobIdOf(content) === id) return content;
    throw new Refused(
      'journal-damaged',
      `blob ${path(id)} ${content ? 'does not match its name' : 'is missing'}`,
      'restore it from a backup or an exported bundle, or `alembic cancel` this run and start another',
    );
  }

  return {
    async put(content) {
      const clean = redactBytes(content, secrets);
      const id = blobIdOf(clean);
      if (!existsSync(path(id))) await writeDurably(path(id), clean);
      return id;
    },
    async putFiles(paths) {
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
