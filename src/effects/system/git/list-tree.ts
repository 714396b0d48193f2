import { diffTrees } from './diff-trees.js';
import { type Repo, splitNul } from './repo.js';

/** `mode id` by path from the top of the repository, in no order. */
export type Listing = ReadonlyMap<string, string>;

interface Listed {
  readonly tree: string;
  readonly files: Listing;
}

const lastListed = new WeakMap<Repo['batch'], Listed>();

async function listAll(repo: Repo, tree: string): Promise<Listing> {
  const rows = splitNul(await repo.git(['ls-tree', '-r', '-z', '--full-tree', tree]));
  return new Map(
    rows.map((row) => [row.slice(row.indexOf('\t') + 1), row.slice(0, row.indexOf('\t')).replace(/ \w+ /, ' ')]),
  );
}

async function listFrom(repo: Repo, known: Listed, tree: string): Promise<Listing> {
  const changes = await diffTrees(repo, ['-z', '--no-renames', '--no-abbrev'], known.tree, tree);
  const files = new Map(known.files);
  for (const [, mode, id, status, path = ''] of changes.toString().matchAll(/:\d+ (\d+) \w+ (\w+) (\w)\0([^\0]+)\0/g)) {
    if (status === 'D') files.delete(path);
    else files.set(path, `${mode} ${id}`);
  }
  return files;
}

/** The trees of a run differ in few files, so each is listed as a change to the one before. */
export async function listTree(repo: Repo, tree: string): Promise<Listing> {
  // A name may come to mean another tree.
  if (!/^[0-9a-f]{40,64}$/.test(tree)) return listAll(repo, tree);
  const known = lastListed.get(repo.batch);
  if (known?.tree === tree) return known.files;
  // The last tree may have been pruned since.
  const files = await (known ? listFrom(repo, known, tree).catch(() => listAll(repo, tree)) : listAll(repo, tree));
  lastListed.set(repo.batch, { tree, files });
  return files;
}
