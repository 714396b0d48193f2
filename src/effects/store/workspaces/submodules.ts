import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { removeTree } from '../../system/files.js';
import { ENGINE_IDENTITY } from '../../system/git/commits.js';
import type { Listing } from '../../system/git/list-tree.js';
import { type Repo, splitNul } from '../../system/git/repo.js';
import { type Checkout, TOOL_OUTPUT } from '../../system/git/snapshot.js';
import { SetupFailed } from './setup-failed.js';

/** Lets git find the repository from the folder that it is given. */
const env = { GIT_DIR: undefined, GIT_WORK_TREE: undefined };

/** Fills in the submodules of `tree` from the user's own copies in `source`. One never initialised there stays empty. */
export async function checkOutSubmodules(repo: Repo, source: string, target: string, tree: string): Promise<void> {
  for (const row of splitNul(await repo.git(['-C', source, 'ls-tree', '-r', '-z', tree], { env }))) {
    const [, commit, path] = /^160000 commit (\w+)\t(.*)$/s.exec(row) ?? [];
    if (!commit || !path || !existsSync(join(source, path, '.git'))) continue;
    const [from, to] = [join(source, path), join(target, path)];
    const { code } = await repo.gitRaw(['-C', from, 'cat-file', '-e', commit], { env, accept: [1] });
    if (code !== 0) throw unknownCommit(path, commit);
    removeTree(to);
    await repo.git(['clone', '--quiet', '--shared', '--no-checkout', from, to], { env });
    await repo.git(['-C', to, 'checkout', '--quiet', '--detach', commit], { env });
    if (existsSync(join(to, '.gitmodules'))) await checkOutSubmodules(repo, from, to, commit);
  }
}

/**
 * An edit inside a submodule is in no tree. Committing it there makes the attempt fail, instead of losing the edit
 * silently.
 */
export async function commitSubmoduleEdits(repo: Repo, { dir }: Pick<Checkout, 'dir'>): Promise<void> {
  for (const row of splitNul(await repo.git(['-C', dir, 'ls-files', '--stage', '-z'], { env }).catch(() => ''))) {
    const path = /^160000 .*?\t(.*)$/s.exec(row)?.[1];
    if (!path || !existsSync(join(dir, path, '.git'))) continue;
    const git = (...args: string[]): Promise<string> => repo.git(['-C', join(dir, path), ...args], { env });
    await commitSubmoduleEdits(repo, { dir: join(dir, path) });
    const added = await git(
      'ls-files',
      '--others',
      '--exclude-standard',
      ...TOOL_OUTPUT.map((name) => `--exclude=${name}`),
    );
    if (!added && !(await git('diff', '--name-only', '--ignore-submodules=dirty', 'HEAD'))) continue;
    await git('add', '--all');
    const identity = ['-c', `user.name=${ENGINE_IDENTITY.name}`, '-c', `user.email=${ENGINE_IDENTITY.email}`];
    await git(...identity, 'commit', '--quiet', '--allow-empty', '--message', 'Edits inside a submodule');
  }
}

/** The user's submodules whose tracked files have edits that are not committed. */
export async function editedSubmodules(repo: Repo): Promise<string[]> {
  if (!existsSync(join(repo.top, '.gitmodules'))) return [];
  const status = ['--no-optional-locks', 'status', '-z', '--porcelain=v2', '--no-renames', '--untracked-files=no'];
  return splitNul(await repo.git(status)).flatMap((row) => /^1 .. S.M. (?:\S+ ){5}(.*)$/s.exec(row)?.[1] ?? []);
}

function unknownCommit(path: string, commit: string): SetupFailed {
  const summary = `the project's submodule ${path} has no commit ${commit.slice(0, 12)}`;
  const output = `A commit made inside a submodule cannot be delivered, nor can an edit. Leave ${path} as it was.`;
  return new SetupFailed({ status: 'failed', summary, output }, 'run `git submodule update --recursive`');
}

/** Whether something was made or edited inside a submodule of the worktree. The next checkout removes that. */
export async function hasOutputInSubmodules(repo: Repo, dir: string, files: Listing): Promise<boolean> {
  for (const [path, entry] of files) {
    if (!entry.startsWith('160000') || !existsSync(join(dir, path, '.git'))) continue;
    if (await repo.git(['-C', join(dir, path), 'status', '--porcelain', '--ignored'], { env })) return true;
  }
  return false;
}
