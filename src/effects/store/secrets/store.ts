import { spawnSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Environment, type Secret, type Secrets, secretsIn } from '../../../core/base/secrets/secrets.js';
import { childEnvironment } from '../../system/child-environment.js';
import { DOTENV_GLOBS, isDotenv, secretsOfDotenv } from './dotenv.js';

/** The message of the commit that `execute` starts from when the checkout differs from HEAD. */
export const CHECKOUT_SNAPSHOT = 'The checkout when the run began';

/** Dependencies ship dotenv files of their own, and take long to walk. */
export const NOT_SEARCHED = ['node_modules', '.venv', 'site-packages', 'vendor', 'target', '.alembic'];

/** Arguments of `git ls-files` that list a folder's dotenv files, ignored or not. */
export const LIST_DOTENVS = [
  ...['ls-files', '-z', '--others', '--modified', ...NOT_SEARCHED.map((name) => `--exclude=${name}/`), '--'],
  ...DOTENV_GLOBS.map((glob) => `:(top,glob)${glob}`),
];

const SMALL_FILE_BYTES = 256 * 1024;

/** Empty for a large file, one that cannot be read, and a pipe, which some secret managers put in a file's place. */
export function readSmallFile(path: string): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= SMALL_FILE_BYTES ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}

/** Redaction is synchronous, so these are too. Outside a repository there is no output. */
function gitOutput(cwd: string, args: readonly string[], input?: string): string {
  const options = { cwd, input, env: childEnvironment(process.env), maxBuffer: Infinity, encoding: 'utf8' } as const;
  return spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], options).stdout ?? '';
}

function checkoutSecrets(root: string): Secret[] {
  const paths = gitOutput(root, LIST_DOTENVS).split('\0').filter(isDotenv);
  return paths.flatMap((path) => secretsOfDotenv(path, readSmallFile(join(root, path))));
}

/** The arguments by which git finds the user's own commit under a base. What they never committed may be secret. */
export const ownCommitUnder = (base: string): string[] => [
  ...['rev-list', '--max-count=1', '--invert-grep', `--grep=^${CHECKOUT_SNAPSHOT}$`, base, '--'],
];

function isCommitted(root: string, base: string, { value }: Secret): boolean {
  const commit = gitOutput(root, ownCommitUnder(base)).trim();
  if (!commit) return false;
  // Git matches line by line, so a value of several lines is looked for by its longest.
  const [longest = ''] = value.split('\n').sort((a, b) => b.length - a.length);
  const grep = ['grep', '--no-recurse-submodules', '-l', '-F', '-f', '-', commit, '--', ':/'];
  if (gitOutput(root, grep, `${longest}\n`) !== '') return true;
  return gitOutput(root, ['ls-tree', '-r', '-z', '--full-tree', '--name-only', commit]).includes(value);
}

/** The secrets of an environment and a checkout. Nothing is read until it is needed. */
export function openSecrets(root: string, env: Environment, base: () => string): Secrets {
  let known: Map<string, Secret> | undefined;
  const committed = new Map<string, boolean>();
  const pulled: string[] = [];
  const all = (): Map<string, Secret> => {
    known ??= new Map([...checkoutSecrets(root), ...secretsIn(env)].map((secret) => [secret.value, secret]));
    return known;
  };
  return {
    [Symbol.iterator]: () => all().values(),
    add(secrets) {
      for (const secret of secrets) if (!all().has(secret.value)) all().set(secret.value, secret);
    },
    allowHeldBy(commit) {
      pulled.push(commit);
      committed.clear();
    },
    isPublic(secret) {
      const answer =
        committed.get(secret.value) ?? [base(), ...pulled].some((commit) => isCommitted(root, commit, secret));
      committed.set(secret.value, answer);
      return answer;
    },
  };
}
