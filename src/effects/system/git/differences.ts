import { statSync } from 'node:fs';
import { type GitOptions, type Repo, splitNul } from './repo.js';

type Checkout = NonNullable<GitOptions['checkout']>;

/** About a thousand files. */
const LARGE_INDEX_BYTES = 100_000;

export const isLarge = ({ index }: Checkout): boolean =>
  (statSync(index, { throwIfNoEntry: false })?.size ?? 0) > LARGE_INDEX_BYTES;

/**
 * The tracked files that may differ from the index, and the untracked ones that `flags` select. Names are in Latin-1,
 * which keeps the bytes of one that is not UTF-8.
 */
export async function differences(
  repo: Repo,
  checkout: Checkout,
  flags: readonly string[],
): Promise<{ tracked: string[]; untracked: string[] }> {
  const list = async (args: string[]): Promise<string[]> =>
    splitNul((await repo.gitRaw(args, { checkout })).stdout.toString('latin1'));
  // One process is cheaper for a small tree. For a large one, two work side by side, and `diff-files` uses threads.
  const isSplit = isLarge(checkout);
  const [rows, compared] = await Promise.all([
    list(['ls-files', '-z', '-t', '--others', ...(isSplit ? [] : ['--modified']), ...flags]),
    isSplit ? list(['diff-files', '-z', '--name-only', '--ignore-submodules=dirty']) : [],
  ]);
  const tagged = (isUntracked: boolean): string[] =>
    rows.flatMap((row) => (row.startsWith('?') === isUntracked ? row.slice(2) : []));
  return { tracked: [...compared, ...tagged(false)], untracked: tagged(true) };
}
