import type { BlobId } from '../../../core/base/primitives.js';
import { invariant } from '../../../core/base/refusal.js';
import { findFrozenSecret } from '../../../core/base/secrets/secret-commands.js';
import type { Secrets } from '../../../core/base/secrets/secrets.js';
import { unlessRefused } from '../../system/refused.js';
import { type Blobs, blobIdOf, type SmallBlobs } from './blobs.js';

/** Blobs held in memory while input is still being checked, so that bad input leaves nothing on disk. */
export interface StagedBlobs extends SmallBlobs {
  saveTo(blobs: Blobs): Promise<void>;
}

/** What is frozen will be run as it is, so a secret in it is refused instead of redacted. */
export function stageBlobs(secrets: Secrets): StagedBlobs {
  const staged = new Map<BlobId, Buffer>();
  const bytes = async (id: BlobId): Promise<Buffer> => invariant(staged.get(id), 'the blob was staged');
  return {
    async put(content) {
      const whole = Buffer.from(content);
      unlessRefused(findFrozenSecret(whole.toString('latin1'), secrets));
      const id = blobIdOf(whole);
      staged.set(id, whole);
      return id;
    },
    bytes,
    text: async (id) => (await bytes(id)).toString(),
    async saveTo(blobs) {
      for (const content of staged.values()) await blobs.put(content);
    },
  };
}
