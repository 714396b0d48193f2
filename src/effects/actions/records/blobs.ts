import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { join } from 'node:path';
import type { BlobId } from '../../../core/base/primitives.js';
import type { Fault } from '../../../core/reports/audit/rules/rule.js';

/** Reads it as a stream, since a log may not fit in memory. */
async function flawOf(path: string, hash: string): Promise<string | undefined> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return 'is missing';
  const sum = createHash('sha256');
  for await (const chunk of createReadStream(path)) sum.update(chunk);
  return sum.digest('hex') === hash ? undefined : 'does not match its name';
}

/** `named` holds the line that names each blob. */
export async function blobFaults(folder: string, named: ReadonlyMap<BlobId, number>): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const [id, line] of named) {
    const hash = id.slice('sha256:'.length);
    const flaw = await flawOf(join(folder, hash), hash);
    if (flaw) faults.push({ line, rule: 'blobs', message: `blobs/${hash} ${flaw}` });
  }
  return faults;
}
