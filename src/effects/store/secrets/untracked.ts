import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isKeyFile } from '../../../core/base/secrets/private-keys.js';
import { findSecret, type Secrets } from '../../../core/base/secrets/secrets.js';
import { type Repo, splitNul } from '../../system/git/repo.js';
import { isDotenv, isExample, secretsOfWrittenDotenvs } from './dotenv.js';
import { LIST_DOTENVS, NOT_SEARCHED, openSecrets, readSmallFile } from './store.js';

/** Learns the values of the dotenv files in a worktree, ignored ones too, before its agent's output is stored. */
export async function learnDotenvs(repo: Repo, secrets: Secrets, dir: string): Promise<void> {
  // To an index that does not exist, every file is untracked.
  const checkout = { dir, index: join(tmpdir(), `alembic-index-${randomUUID()}`) };
  const paths = splitNul(await repo.git(LIST_DOTENVS, { checkout })).filter(isDotenv);
  secrets.add?.(secretsOfWrittenDotenvs(new Map(paths.map((path) => [path, readSmallFile(join(dir, path))]))));
}

/**
 * Ignore patterns for the dotenv and key files that lie untracked in the user's checkout. They are never part of a
 * task's work.
 */
export async function straySecretFiles(repo: Repo): Promise<string[]> {
  const secrets = openSecrets(repo.top, {}, () => 'HEAD');
  const skipped = NOT_SEARCHED.map((name) => `--exclude=${name}/`);
  const paths = splitNul(await repo.git(['ls-files', '-z', '--others', '--exclude-standard', ...skipped]));
  const isStray = (path: string): boolean => {
    const text = readSmallFile(join(repo.top, path));
    return ((isDotenv(path) && !isExample(path)) || isKeyFile(text)) && findSecret(text, secrets) !== undefined;
  };
  return paths.filter(isStray).map((path) => `/${path.replace(/[\\*?[ ]/g, '\\$&')}`);
}
