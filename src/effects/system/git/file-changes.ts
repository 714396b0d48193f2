import { isCode } from '../../../core/analysis/drift.js';
import { changedLineNumbers } from '../../../core/formats/patch.js';
import { diffTrees } from './diff-trees.js';
import { type Repo, splitNul } from './repo.js';
import type { FileChange } from './trees.js';

const STATUSES: Readonly<Record<string, FileChange['status']>> = { A: 'added', D: 'deleted', R: 'renamed' };
const DIFF = ['diff-tree', '-r', '-M', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none'];
/** A larger binary file that is not code has no lines. */
const MAX_BINARY_BYTES = 1024 * 1024;

type Pair = readonly [older: string, newer: string];

const relativeIn = ({ prefix }: Repo): string[] => (prefix ? [`--relative=${prefix}`] : []);

/** `names` and `patch` are two listings of one diff. */
function readChanges(names: string, patch: string): { change: FileChange; isBinary: boolean }[] {
  const fields = splitNul(names).reverse();
  const sections = `\n${patch}`.split('\ndiff --git ').slice(1).reverse();
  const found: { change: FileChange; isBinary: boolean }[] = [];
  while (fields.length > 0) {
    const letter = fields.pop()?.[0] ?? '';
    const oldPath = fields.pop() ?? '';
    const path = letter === 'R' ? (fields.pop() ?? '') : oldPath;
    // A file that became a link, or the reverse, is printed as a deletion and an addition.
    const section = letter === 'T' ? `${sections.pop()}\n${sections.pop()}` : (sections.pop() ?? '');
    const change = { status: STATUSES[letter] ?? 'modified', path, oldPath, ...changedLineNumbers(section) };
    found.push({ change, isBinary: section.includes('\nBinary files ') });
  }
  return found;
}

async function diff(
  repo: Repo,
  pair: Pair,
  flags: readonly string[] = [],
  paths: readonly string[] = [],
): Promise<ReturnType<typeof readChanges>> {
  const listing = async (...format: string[]): Promise<string> =>
    paths.length > 0
      ? repo.git([...DIFF, ...relativeIn(repo), ...format, ...pair, '--', ...paths])
      : (await diffTrees(repo, ['-M', ...relativeIn(repo), ...format], ...pair)).toString();
  return readChanges(...(await Promise.all([listing('--name-status', '-z'), listing('-p', '-U0', ...flags)])));
}

/** Git calls a file binary for one NUL or a line in .gitattributes, which must not hide a source file's lines. */
async function withLinesOfBinaries(
  repo: Repo,
  pair: Pair,
  found: ReturnType<typeof readChanges>,
): Promise<FileChange[]> {
  const changes = found.map(({ change }) => change);
  const binaries = found.filter(({ isBinary }) => isBinary).map(({ change }) => change);
  if (binaries.length === 0) return changes;
  const data = binaries.filter(
    ({ path, oldPath }) => !isCode(path) && !isCode(oldPath) && !`${path}${oldPath}`.includes('\n'),
  );
  const input = data
    .map(({ path, oldPath }) => `${pair[0]}:${repo.prefix}${oldPath}\n${pair[1]}:${repo.prefix}${path}\n`)
    .join('');
  const sizes = (await repo.git(['cat-file', '--batch-check=%(objectsize)'], { input })).split('\n').map(Number);
  const large = data.filter((_, place) =>
    sizes.slice(2 * place, 2 * place + 2).some((size) => size > MAX_BINARY_BYTES),
  );
  if (large.length === binaries.length) return changes;
  const excluded = large
    .flatMap(({ path, oldPath }) => [path, oldPath])
    .map((path) => `:(top,exclude,literal)${repo.prefix}${path}`);
  const asText = new Map((await diff(repo, pair, ['--text'], excluded)).map(({ change }) => [change.path, change]));
  return changes.map((change) => asText.get(change.path) ?? change);
}

export async function changesBetween(repo: Repo, older: string, newer: string): Promise<FileChange[]> {
  return withLinesOfBinaries(repo, [older, newer], await diff(repo, [older, newer]));
}

/** The same for many pairs of trees, given by their ids, with two git commands for all. */
export async function changesOfEach(repo: Repo, pairs: readonly Pair[]): Promise<FileChange[][]> {
  const input = pairs.map((pair) => `${pair.join(' ')}\n`).join('');
  const listings = async (...format: string[]): Promise<string[]> => {
    const { stdout } = await repo.gitRaw([...DIFF, ...relativeIn(repo), '--stdin', ...format], { input });
    // Git repeats each line of the input before its diff.
    return stdout
      .toString()
      .split(/(?<=^|[\0\n])[0-9a-f]{40,64} [0-9a-f]{40,64}\n/)
      .slice(1);
  };
  const [names, patches] = await Promise.all([listings('--name-status', '-z'), listings('-p', '-U0')]);
  const all: FileChange[][] = [];
  for (const [place, pair] of pairs.entries()) {
    all.push(await withLinesOfBinaries(repo, pair, readChanges(names[place] ?? '', patches[place] ?? '')));
  }
  return all;
}
