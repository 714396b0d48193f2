import { randomUUID } from 'node:crypto';
import type { Repo } from './repo.js';

/** The output of `git diff-tree -r` with these flags. */
export async function diffTrees(repo: Repo, flags: readonly string[], older: string, newer: string): Promise<Buffer> {
  const args = ['diff-tree', '-r', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none', ...flags];
  // Git repeats a line that names no object.
  const [pair, mark] = [`${older} ${newer}\n`, `end ${randomUUID()}\n`];
  const isIds = /^[0-9a-f]+ [0-9a-f]+\n$/.test(pair);
  const output = isIds
    ? await repo
        .batch([...args, '--stdin'])(pair + mark, mark)
        .catch(() => undefined)
    : undefined;
  if (output?.toString('latin1', 0, pair.length) === pair) return output.subarray(pair.length);
  // In batch mode git takes only the ids of two trees, and does not say what is wrong with them.
  return (await repo.gitRaw([...args, older, newer])).stdout;
}
