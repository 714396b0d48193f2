import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { readIfPresent, removeTree } from '../../system/files.js';
import { ENGINE_IDENTITY } from '../../system/git/commits.js';
import type { Repo } from '../../system/git/repo.js';
import type { Checkout } from '../../system/git/snapshot.js';
import { TOOLS_FOLDER } from '../../system/process/tools-folder.js';

export interface History {
  readonly head: string;
  /** The branch that is checked out. */
  readonly branch: string;
  /** From `userRefs`. */
  readonly refs: string;
}

/** The user's branches and tags, in the form of a `packed-refs` file. */
export function userRefs(repo: Repo): Promise<string> {
  return repo.recently([
    'for-each-ref',
    '--format=%(objectname) %(refname)',
    'refs/heads',
    'refs/remotes',
    'refs/tags',
  ]);
}

/** Makes the folder a clone with nothing uncommitted, if `head` holds the tree in its index. */
export function writeGitDir(repo: Repo, checkout: Checkout, { head, branch, refs }: History): void {
  const gitDir = join(checkout.dir, '.git');
  const format = head.length === 64 ? '\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n' : '';
  const user = `[user]\n\tname = ${ENGINE_IDENTITY.name}\n\temail = ${ENGINE_IDENTITY.email}\n`;
  const files = new Map([
    ['config', `[core]\n\tbare = false\n${format}${user}`],
    ['HEAD', `ref: refs/heads/${branch}\n`],
    [`refs/heads/${branch}`, `${head}\n`],
    ['packed-refs', refs && `${refs}\n`],
    ['objects/info/alternates', `${join(repo.commonDir, 'objects')}\n`],
    ['info/exclude', readIfPresent(join(repo.commonDir, 'info/exclude')) ?? ''],
  ]);
  const shallow = readIfPresent(join(repo.commonDir, 'shallow'));
  if (shallow) files.set('shallow', shallow);

  if (!lstatSync(gitDir, { throwIfNoEntry: false })?.isDirectory()) removeTree(gitDir);
  const kept = existsSync(gitDir) ? keepOnly(files, gitDir, '') : [];
  for (const [path, text] of files) {
    if (kept.includes(path)) continue;
    mkdirSync(dirname(join(gitDir, path)), { recursive: true });
    writeFileSync(join(gitDir, path), text);
  }
  shareIndex(checkout);
}

/** Gives the worktree's own git a copy of our index. */
export function shareIndex(checkout: Checkout): void {
  const gitDir = join(checkout.dir, '.git');
  copyFileSync(checkout.index, join(gitDir, 'index'));
  // Git trusts an entry only if it is older than the index, so the copy must keep its time.
  const { atime, mtime } = statSync(checkout.index);
  utimesSync(join(gitDir, 'index'), atime, mtime);
}

/** Removes all that is not one of `files` as it should be, and returns those that are. */
function keepOnly(files: ReadonlyMap<string, string>, gitDir: string, folder: string): string[] {
  return readdirSync(join(gitDir, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder + entry.name;
    if (path === TOOLS_FOLDER) return [];
    if (entry.isDirectory() && [...files.keys()].some((wanted) => wanted.startsWith(`${path}/`)))
      return keepOnly(files, gitDir, `${path}/`);
    if (entry.isFile() && files.has(path) && readFileSync(join(gitDir, path), 'utf8') === files.get(path)) return path;
    removeTree(join(gitDir, path));
    return [];
  });
}
