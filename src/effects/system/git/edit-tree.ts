import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeFile } from '../files.js';
import type { Repo } from './repo.js';

/** A new tree: `tree` with these entries applied. `input` is in the format of `git update-index -z --index-info`. */
export async function withIndexInfo(repo: Repo, tree: string, input: string | Buffer): Promise<string> {
  const checkout = { index: join(tmpdir(), `alembic-index-${randomUUID()}`) };
  try {
    await repo.git(['read-tree', tree], { checkout });
    await repo.git(['update-index', '--replace', '-z', '--index-info'], { checkout, input });
    return await repo.git(['write-tree'], { checkout });
  } finally {
    removeFile(checkout.index);
  }
}
