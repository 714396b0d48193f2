import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { removeTree } from '../files.js';
import { type Repo, splitNul } from '../git/repo.js';
import { SetupFailed } from './dependencies.js';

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

function unknownCommit(path: string, commit: string): SetupFailed {
  const summary = `the project's submodule ${path} has no commit ${commit.slice(0, 12)}`;
  const output = 'A commit made inside a submodule cannot be delivered.';
  return new SetupFailed({ status: 'failed', summary, output }, 'run `git submodule update --recursive`');
}
