import { copyFileSync, existsSync, lstatSync, mkdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pathsIn, removeTree } from '../../system/files.js';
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
  return repo.git(['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/remotes', 'refs/tags']);
}

/** Makes the folder a clone with nothing uncommitted, if `head` holds the tree in its index. */
export function writeGitDir(repo: Repo, checkout: Checkout, { head, branch, refs }: History): void {
  const gitDir = join(checkout.dir, '.git');
  const branchFile = join(gitDir, 'refs/heads', branch);
  if (!lstatSync(gitDir, { throwIfNoEntry: false })?.isDirectory()) removeTree(gitDir);
  for (const path of pathsIn(gitDir)) {
    if (basename(path) !== TOOLS_FOLDER) removeTree(path);
  }
  mkdirSync(join(gitDir, 'objects/info'), { recursive: true });
  mkdirSync(dirname(branchFile), { recursive: true });
  const format = head.length === 64 ? '\trepositoryformatversion = 1\n[extensions]\n\tobjectformat = sha256\n' : '';
  const user = `[user]\n\tname = ${ENGINE_IDENTITY.name}\n\temail = ${ENGINE_IDENTITY.email}\n`;
  writeFileSync(join(gitDir, 'config'), `[core]\n\tbare = false\n${format}${user}`);
  writeFileSync(join(gitDir, 'HEAD'), `ref: refs/heads/${branch}\n`);
  writeFileSync(branchFile, `${head}\n`);
  if (refs) writeFileSync(join(gitDir, 'packed-refs'), `${refs}\n`);
  writeFileSync(join(gitDir, 'objects/info/alternates'), `${join(repo.commonDir, 'objects')}\n`);
  copyFileSync(checkout.index, join(gitDir, 'index'));
  // Git trusts an entry only if it is older than the index, so the copy must keep its time.
  const { atime, mtime } = statSync(checkout.index);
  utimesSync(join(gitDir, 'index'), atime, mtime);
  mkdirSync(join(gitDir, 'info'), { recursive: true });
  for (const name of ['shallow', 'info/exclude']) {
    if (existsSync(join(repo.commonDir, name))) copyFileSync(join(repo.commonDir, name), join(gitDir, name));
  }
}
