import type { BlobId } from '../../core/primitives.js';
import { invariant } from '../../core/refusal.js';
import type { Secret } from '../../core/secrets.js';
import { type Blobs, blobIdOf, redactBytes, type SmallBlobs } from './blobs.js';

/** Blobs held in memory while input is still being checked, so that bad input leaves nothing on disk. */
export interface StagedBlobs extends SmallBlobs {
  saveTo(blobs: Blobs): Promise<void>;
}

export function stageBlobs(secrets: readonly Secret[]): StagedBlobs {
  const staged = new Map<BlobId, Buffer>();
  const bytes = async (id: BlobId): Promise<Buffer> => invariant(staged.get(id), 'the blob was staged');
  return {
    async put(content) {
      const clean = redactBytes(content, secrets);
      const id = blobIdOf(clean);
      staged.set(id, clean);
      return id;
    },
    bytes,
    text: async (id) => (await bytes(id)).toString(),
    async saveTo(blobs) {
      for (const content of staged.values()) await blobs.put(content);
    },
  };
}
