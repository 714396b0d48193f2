import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { removeFile } from '../files.js';
import { differences } from './differences.js';
import { objectId, type Repo, splitNul } from './repo.js';

/** What tools leave behind in a project that forgot to ignore it. Tracked files are never left out. */
export const TOOL_OUTPUT = [
  'node_modules',
  '.venv',
  '__pycache__',
  '.pytest_cache',
  '.ruff_cache',
  '.mypy_cache',
  '.alembic',
];

export const CANVAS_FILE = '.canvas.md';

export const isToolOutput = (path: string): boolean =>
  path.split('/').some((name) => name === CANVAS_FILE || TOOL_OUTPUT.includes(name));

export interface Checkout {
  readonly dir: string;
  /** Our own index, so that what the user staged or marked as unchanged cannot hide a file. */
  readonly index: string;
}

async function changedPaths(repo: Repo, checkout: Checkout, ignored: readonly string[]): Promise<string[]> {
  const cargoOutput = existsSync(`${checkout.dir}/${repo.prefix}Cargo.toml`) ? [`/${repo.prefix}target`] : [];
  const excludes = [...TOOL_OUTPUT, ...cargoOutput, ...ignored].map((pattern) => `--exclude=${pattern}`);
  const { tracked, untracked } = await differences(repo, checkout, ['--exclude-standard', ...excludes]);
  // Tracked paths go first, for a file that became a folder.
  return [...tracked, ...untracked];
}

/** Git lists a repository inside this one as a name that ends in a slash, and cannot hold its files. */
const isRepository = (path: string): boolean => path.endsWith('/');

async function treeWith(repo: Repo, checkout: Checkout, changed: readonly string[]): Promise<string> {
  const paths = changed.filter((path) => !isRepository(path) && basename(path) !== CANVAS_FILE);
  if (paths.length > 0) {
    const input = Buffer.from(`${paths.join('\0')}\0`, 'latin1');
    await repo.git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], { checkout, input });
  }
  return repo.git(['write-tree'], { checkout });
}

/**
 * Updates the index of one of our worktrees from its files, untracked ones included, and returns their tree. A
 * scaffolding tool may have run `git init` in a new folder, which is undone so that the folder's files count.
 */
export async function snapshot(repo: Repo, checkout: Checkout, ignored: readonly string[]): Promise<string> {
  const changed = await changedPaths(repo, checkout, ignored);
  const inner = changed.filter(isRepository);
  for (const folder of inner) {
    const gitDir = Buffer.concat([Buffer.from(`${checkout.dir}/`), Buffer.from(`${folder}.git`, 'latin1')]);
    rmSync(gitDir, { recursive: true });
  }
  return inner.length > 0 ? snapshot(repo, checkout, ignored) : treeWith(repo, checkout, changed);
}

/** Only the user's index knows of `git add --force`, `git rm --cached` and `git add --chmod`. */
async function applyStaged(repo: Repo, checkout: Checkout, head: string): Promise<void> {
  const base = head || (await repo.git(['hash-object', '-t', 'tree', '--stdin'], { input: '' }));
  const { stdout } = await repo.gitRaw(['diff-index', '--cached', '-z', '--no-renames', '--diff-filter=u', base]);
  const rows = stdout.toString('latin1').matchAll(/:\d+ (\d+) \w+ (\w+) \w\0([^\0]+)\0/g);
  const input = Buffer.from([...rows].map(([, mode, id, path]) => `${mode} ${id}\t${path}\0`).join(''), 'latin1');
  if (input.length > 0) await repo.git(['update-index', '--replace', '-z', '--index-info'], { checkout, input });
}

/** A file that a sparse checkout leaves out is absent, but not deleted. */
async function withoutSparse(repo: Repo, changed: readonly string[]): Promise<readonly string[]> {
  const top = Buffer.from(`${repo.top}/`);
  const absent = new Set(changed.filter((path) => !existsSync(Buffer.concat([top, Buffer.from(path, 'latin1')]))));
  if (absent.size === 0) return changed;
  const { stdout } = await repo.gitRaw(['ls-files', '-z', '-t']);
  const tagged = new Set(splitNul(stdout.toString('latin1')));
  return changed.filter((path) => !(absent.has(path) && tagged.has(`S ${path}`)));
}

/** The tree of the user's checkout as it is now. `savedIndex` only avoids hashing unchanged files again. */
export async function snapshotCheckout(
  repo: Repo,
  savedIndex: string,
  ignored: readonly string[] = [],
): Promise<string> {
  const checkout = { dir: repo.top, index: `${savedIndex}.${randomUUID()}` };
  mkdirSync(dirname(savedIndex), { recursive: true });
  try {
    // Git trusts an entry only if it is older than the index, so the copy must keep its time.
    if (existsSync(savedIndex)) cpSync(savedIndex, checkout.index, { preserveTimestamps: true });
    const head = await objectId(repo, 'HEAD');
    await repo.git(head ? ['read-tree', '--reset', '-i', head] : ['read-tree', '--empty'], { checkout });
    await applyStaged(repo, checkout, head);
    const tree = await treeWith(repo, checkout, await withoutSparse(repo, await changedPaths(repo, checkout, ignored)));
    renameSync(checkout.index, savedIndex);
    return tree;
  } finally {
    removeFile(checkout.index);
  }
}
