// Changes what git says of a worktree's files, and leaves the files alone.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Uncommitted } from '../../../core/analysis/git-calls.js';
import { commitTree } from '../../system/git/commits.js';
import { type GitOptions, type Repo, resolveRev } from '../../system/git/repo.js';

export interface GitView {
  /** Runs `use` while all that differs from the tree `base` is uncommitted. */
  uncommitted<T>(base: string, how: Uncommitted, use: (showAgain: () => Promise<void>) => Promise<T>): Promise<T>;
  /** Runs `use` while these empty files, relative to the project, are all that is uncommitted. */
  withFiles<T>(paths: readonly string[], how: Uncommitted, use: () => Promise<T>): Promise<T>;
}

export function gitViewOf(repo: Repo, top: string, head: string): GitView {
  const gitDir = join(top, '.git');
  const options: GitOptions = { checkout: { dir: top, index: join(gitDir, 'index') }, env: { GIT_DIR: gitDir } };
  const git = async (args: string[], input?: string): Promise<void> => {
    await repo.git(['--literal-pathspecs', ...args], { ...options, input });
  };
  const showCommitted = (): Promise<void> => git(['reset', '--quiet', head, '--']);
  return {
    async uncommitted(base, how, use) {
      const parent = await resolveRev(repo, `${head}^`);
      const { commit } =
        parent?.tree === base
          ? parent
          : await commitTree(repo, { tree: base, parent: parent?.commit, message: 'Base' });
      const show = (): Promise<void> =>
        git(['reset', '--quiet', how === 'staged' ? '--soft' : '--intent-to-add', commit, '--']);
      await show();
      return use(show).finally(showCommitted);
    },
    async withFiles(paths, how, use) {
      const files = paths
        .map((path) => join(top, repo.prefix, path))
        .filter((file) => existsSync(dirname(file)) && !existsSync(file));
      try {
        for (const file of files) writeFileSync(file, '');
        const intent = how === 'staged' ? [] : ['--intent-to-add'];
        await git(['add', '--force', ...intent, '--pathspec-from-file=-', '--pathspec-file-nul'], files.join('\0'));
        return await use();
      } finally {
        for (const file of files) rmSync(file, { force: true });
        await showCommitted();
      }
    },
  };
}
