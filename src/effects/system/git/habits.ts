// How the user commits. Our own git commands run with hooks and signing off, so these read past that.

import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Repo } from './repo.js';

const SAMPLED_COMMITS = 40;
const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg'];

/** The last value is the one that we pass to every git command. */
async function userSetting(repo: Repo, type: 'bool' | 'path', name: string): Promise<string | undefined> {
  return (await repo.recently(['config', '-z', `--type=${type}`, '--get-all', name])).split('\0').at(-3);
}

export async function signsCommits(repo: Repo): Promise<boolean> {
  return (await userSetting(repo, 'bool', 'commit.gpgSign')) === 'true';
}

/** Those that `git commit` would run in the user's checkout. */
export async function commitHooks(repo: Repo): Promise<string[]> {
  const folder = resolve(
    repo.top,
    (await userSetting(repo, 'path', 'core.hooksPath')) ?? join(repo.commonDir, 'hooks'),
  );
  // People switch hooks off with /dev/null.
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return COMMIT_HOOKS.filter((name) => (statSync(join(folder, name), { throwIfNoEntry: false })?.mode ?? 0) & 0o100);
}

/** The latest subjects that people wrote. */
export async function recentSubjects(repo: Repo, commit: string): Promise<string[]> {
  const flags = ['--no-merges', '--no-show-signature', '--invert-grep', '--grep=^Alembic-Run: ', '--format=%s'];
  return (await repo.git(['log', `-${SAMPLED_COMMITS}`, ...flags, commit, '--'])).split('\n').filter(Boolean);
}

/** The warning about hooks, and what to do about it. */
export async function skippedHooks(repo: Repo): Promise<{ detail: string; fix: string } | undefined> {
  const hooks = await commitHooks(repo);
  if (hooks.length === 0) return undefined;
  return {
    detail: `the commits of a run skip your git hooks: ${hooks.join(', ')}`,
    fix: 'list what they enforce under "checks" in the config, and every task must then pass it',
  };
}
