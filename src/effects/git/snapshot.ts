import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, rename, rm } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { objectId, type Repo, splitNul } from './repo.js';

/** What tools leave behind in a project that forgot to ignore it. Tracked files are never left out. */
const LITTER = ['node_modules', '.venv', '__pycache__', '.pytest_cache', '.ruff_cache', '.mypy_cache', '.alembic'];

export const CANVAS_FILE = '.canvas.md';

export interface Checkout {
  readonly dir: string;
  /** Ours alone, so nothing that was staged, or marked as unchanged, can hide a file. */
  readonly index: string;
}

/** Brings the index up to the folder's files, untracked ones included, and returns their tree. */
export async function snapshot(repo: Repo, checkout: Checkout, ignored: readonly string[] = []): Promise<string> {
  const cargoOutput = existsSync(`${checkout.dir}/${repo.prefix}Cargo.toml`) ? [`/${repo.prefix}target`] : [];
  const excludes = [...LITTER, ...cargoOutput, ...ignored].map((pattern) => `--exclude=${pattern}`);
  const listings = await Promise.all([
    repo.git(['diff-files', '-z', '--name-only', '--ignore-submodules=dirty'], { checkout }),
    repo.git(['ls-files', '-z', '--others', '--exclude-standard', ...excludes], { checkout }),
  ]);
  // A name that ends in a slash is a repository inside this one, whose files git cannot hold.
  const paths = listings.flatMap(splitNul).filter((path) => !path.endsWith('/') && basename(path) !== CANVAS_FILE);
  if (paths.length > 0) {
    // Tracked paths go first, for a file that became a folder.
    const input = `${paths.join('\0')}\0`;
    await repo.git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { checkout, input });
  }
  return repo.git(['write-tree'], { checkout });
}

/** The tree of the user's checkout as it is now. `savedIndex` only spares hashing unchanged files again. */
export async function snapshotCheckout(repo: Repo, savedIndex: string): Promise<string> {
  const checkout = { dir: repo.top, index: `${savedIndex}.${randomUUID()}` };
  await mkdir(dirname(savedIndex), { recursive: true });
  try {
    // Git trusts an entry only if it is older than the index, so the copy must keep its time.
    if (existsSync(savedIndex)) await cp(savedIndex, checkout.index, { preserveTimestamps: true });
    const head = await objectId(repo, 'HEAD');
    await repo.git(head ? ['read-tree', '--reset', '-i', head] : ['read-tree', '--empty'], { checkout });
    const tree = await snapshot(repo, checkout);
    await rename(checkout.index, savedIndex);
    return tree;
  } finally {
    await rm(checkout.index, { force: true });
  }
}
