import { createPatch } from 'diff';
import { redact, type Secrets } from '../../../core/base/secrets/secrets.js';
import { shortId } from '../../../core/base/text.js';
import { type PatchedFile, readPatch } from '../../../core/formats/patch.js';
import { Refused } from '../refused.js';
import { READ_ONLY } from './objects.js';
import type { Repo } from './repo.js';

const LARGEST_BYTES = 8 * 1024 * 1024;

export interface FileDiff {
  /** Of each version that there is. */
  readonly bytes: { readonly before?: number; readonly after?: number };
  /** Absent if the file is too large to show. */
  readonly lines?: PatchedFile['lines'];
}

async function sizeOf(repo: Repo, id: string | undefined): Promise<number | undefined> {
  if (id === undefined) return undefined;
  const row = await repo.git(['cat-file', '--batch-check'], { input: `${id}\n`, env: READ_ONLY });
  const size = / blob (\d+)$/.exec(row)?.[1];
  if (size !== undefined) return Number(size);
  throw new Refused('bad-input', `${shortId(id)} is not a file of this repository`, "fetch the run's branch");
}

async function patchOf(repo: Repo, before: string | undefined, after: string | undefined): Promise<string> {
  const env = READ_ONLY;
  if (before !== undefined && after !== undefined) {
    const flags = ['--text', '--unified=3', '--no-color', '--no-ext-diff', '--no-textconv'];
    return repo.git(['-c', 'diff.suppressBlankEmpty=false', 'diff', ...flags, before, after, '--'], { env });
  }
  // Git cannot compare a blob with nothing.
  const textOf = async (id: string | undefined): Promise<string> =>
    id === undefined ? '' : (await repo.gitRaw(['cat-file', 'blob', id], { env })).stdout.toString();
  return createPatch('file', await textOf(before), await textOf(after));
}

/** Compares two blobs by their ids, so that neither a path nor its attributes have a say. */
export async function fileDiff(
  repo: Repo,
  { before, after }: { readonly before?: string; readonly after?: string },
  secrets: Secrets,
): Promise<FileDiff> {
  const bytes = { before: await sizeOf(repo, before), after: await sizeOf(repo, after) };
  if (Math.max(bytes.before ?? 0, bytes.after ?? 0) > LARGEST_BYTES) return { bytes };
  const patch = redact(await patchOf(repo, before, after), secrets);
  return { bytes, lines: readPatch(patch).flatMap(({ lines }) => lines) };
}
