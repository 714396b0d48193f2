import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Rev } from '../../core/primitives.js';
import type { Environment } from '../../core/secrets.js';
import { childEnvironment } from '../process/environment.js';
import { Refused } from '../refused.js';

export interface GitOptions {
  readonly input?: string | Uint8Array;
  readonly env?: Environment;
  /** For a command that waits on the network. */
  readonly signal?: AbortSignal;
  /** Exit codes besides 0 that are answers, not failures. */
  readonly accept?: readonly number[];
  /** Work on this folder, through this index instead of the user's. */
  readonly checkout?: { readonly dir?: string; readonly index: string };
}

export interface Repo {
  /** The top of the user's checkout. */
  readonly top: string;
  /** The project's folder within it: empty, or ending in a slash. */
  readonly prefix: string;
  readonly gitDir: string;
  /** Where the objects and the refs are. It differs from `gitDir` in a linked worktree. */
  readonly commonDir: string;
  /** Stdout, without its last newline. */
  git(args: readonly string[], options?: GitOptions): Promise<string>;
  gitRaw(args: readonly string[], options?: GitOptions): Promise<{ code: number; stdout: Buffer }>;
}

// The user's hooks, signing and index features are for the user's own commits.
const NEUTRAL = [
  'core.hooksPath=/dev/null',
  'commit.gpgSign=false',
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.sparseCheckout=false',
  'core.safecrlf=false',
  'core.quotePath=false',
  'submodule.recurse=false',
  'gc.auto=0',
].flatMap((setting) => ['-c', setting]);

async function runGit(
  cwd: string,
  args: readonly string[],
  options: GitOptions,
): Promise<{ code: number; stdout: Buffer }> {
  const { execa } = await import('execa');
  const result = await execa('git', [...NEUTRAL, ...args], {
    cwd,
    env: { ...childEnvironment(process.env), LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0', ...options.env },
    extendEnv: false,
    ...(options.input === undefined ? { stdin: 'ignore' } : { input: options.input }),
    encoding: 'buffer',
    stripFinalNewline: false,
    maxBuffer: 1024 ** 3,
    // Out of the terminal's group: Ctrl-C must not cut a ref update short.
    detached: true,
    cancelSignal: options.signal,
    reject: false,
  });
  options.signal?.throwIfAborted();
  const code = result.exitCode ?? -1;
  if (code === 0 || options.accept?.includes(code)) return { code, stdout: Buffer.from(result.stdout) };
  if (result.code === 'ENOENT' && existsSync(cwd)) {
    throw new Refused('bad-input', 'git is not on the PATH', 'install git 2.38 or later');
  }
  const reason =
    Buffer.from(result.stderr ?? [])
      .toString()
      .trim() || result.shortMessage;
  throw new Refused('environment', `git ${args[0]} failed: ${reason}`, 'mend the cause, then try again');
}

export function repoAt(place: Pick<Repo, 'top' | 'prefix' | 'gitDir' | 'commonDir'>): Repo {
  const gitRaw: Repo['gitRaw'] = (args, options = {}) => {
    const dir = options.checkout?.dir ?? place.top;
    const env = { GIT_DIR: place.gitDir, GIT_WORK_TREE: dir, GIT_INDEX_FILE: options.checkout?.index, ...options.env };
    return runGit(dir, args, { ...options, env });
  };
  const git: Repo['git'] = async (args, options) => (await gitRaw(args, options)).stdout.toString().replace(/\n$/, '');
  return { ...place, git, gitRaw };
}

export async function openRepo(root: string): Promise<Repo> {
  const query = [
    'rev-parse',
    '--path-format=absolute',
    '--show-toplevel',
    '--git-dir',
    '--git-common-dir',
    '--show-prefix',
  ];
  const answer = await runGit(root, query, {}).catch((error: unknown) => {
    if (!(error instanceof Refused) || !/not a git repository|must be run in a work tree/.test(error.message))
      throw error;
    throw new Refused(
      'bad-input',
      `${root} is not in a git repository`,
      'evidence belongs to git trees: run `git init`, then commit the project',
    );
  });
  const [top = '', gitDir = '', commonDir = '', prefix = ''] = answer.stdout.toString().split('\n');
  return repoAt({ top, prefix, gitDir, commonDir });
}

/** A new repository with no checkout, for a machine that has none. */
export async function initRepo(folder: string, prefix: string, format: 'sha1' | 'sha256' = 'sha1'): Promise<Repo> {
  await runGit(folder, ['init', '--quiet', '--template=', `--object-format=${format}`], {});
  const gitDir = join(folder, '.git');
  return repoAt({ top: folder, prefix, gitDir, commonDir: gitDir });
}

export async function resolveRev(repo: Repo, name: string): Promise<Rev | undefined> {
  const verify = (spec: string): Promise<string> =>
    repo.git(['rev-parse', '--quiet', '--verify', '--end-of-options', spec], { accept: [1] });
  const commit = await verify(`${name}^{commit}`);
  return commit ? { commit, tree: await verify(`${commit}^{tree}`) } : undefined;
}

export function splitNul(output: string): string[] {
  return output.split('\0').filter(Boolean);
}
