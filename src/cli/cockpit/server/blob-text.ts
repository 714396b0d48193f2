import { statSync } from 'node:fs';
import { join } from 'node:path';
import { BlobId } from '../../../core/base/primitives.js';
import { openBlobs } from '../../../effects/store/journal/blobs.js';
import { readEnd } from '../../../effects/system/files.js';
import { Refused } from '../../../effects/system/refused.js';
import type { BlobText } from '../api.js';

const SENT_BYTES = 4 * 1024 * 1024;

export async function blobText(dir: string, id: string): Promise<BlobText> {
  if (!BlobId.safeParse(id).success)
    throw new Refused('bad-input', 'that is not the id of a blob', 'an id is "sha256:" and 64 hex digits');
  const blobs = openBlobs(join(dir, 'blobs'));
  const isHuge = blobs.has(id) && statSync(blobs.path(id)).size > SENT_BYTES;
  if (isHuge) return { text: await readEnd(blobs.path(id), SENT_BYTES), whole: false };
  return { text: await blobs.text(id), whole: true };
}
