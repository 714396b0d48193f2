import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Rev } from '../../../core/base/primitives.js';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import { childEnvironment } from '../child-environment.js';
import { errorCode } from '../files.js';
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

// Turns off the user's hooks, signing and index features, which are meant for their own commits.
const NEUTRAL = [
  'core.hooksPath=/dev/null',
  'commit.gpgSign=false',
  'core.fsmonitor=false',
  'core.ignoreStat=false',
  'core.splitIndex=false',
  'core.sparseCheckout=false',
  'core.safecrlf=false',
  'core.quotePath=false',
  'diff.autoRefreshIndex=true',
  'submodule.recurse=false',
  'gc.auto=0',
  // The journal names objects and refs, and by default git does not flush them.
  'core.fsync=objects,reference',
  'core.fsyncMethod=batch',
].flatMap((setting) => ['-c', setting]);

const gitEnvironment = (): Environment => ({ ...childEnvironment(process.env), LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0' });

/** Uses `spawn` directly: a task runs a dozen git commands, and execa would double the cost of starting each. */
async function runGit(
  cwd: string,
  args: readonly string[],
  options: GitOptions,
  settings: readonly string[] = [],
): Promise<{ code: number; stdout: Buffer }> {
  const { env, input, signal, accept } = options;
  const stdin = input === undefined ? 'ignore' : 'pipe';
  // In its own process group, so that Ctrl-C cannot interrupt a ref update.
  const git = spawn('git', [...NEUTRAL, ...settings, ...args], {
    cwd,
    env,
    signal,
    detached: true,
    stdio: [stdin, 'pipe', 'pipe'],
  });
  const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
  git.stdout?.on('data', (chunk: Buffer) => stdout.push(chunk));
  git.stderr?.on('data', (chunk: Buffer) => stderr.push(chunk));
  // If git fails before it has read its input, its exit code says why.
  git.stdin?.on('error', () => {}).end(input);
  const [code, killedBy] = await once(git, 'close').catch((error: Error) => {
    signal?.throwIfAborted();
    if (errorCode(error) !== 'ENOENT' || !existsSync(cwd)) throw gitFailed(args, error.message);
    throw new Refused('bad-input', 'git is not on the PATH', 'install git 2.38 or later');
  });
  if (code === 0 || accept?.includes(code)) return { code, stdout: Buffer.concat(stdout) };
  throw gitFailed(args, Buffer.concat(stderr).toString().trim() || `it ended with ${code ?? killedBy}`);
}

function gitFailed(args: readonly string[], reason: string): Refused {
  return new Refused('environment', `git ${args[0]} failed: ${reason}`, 'mend the cause, then try again');
}

/** A file system with no executable bit shows it on every file, even on an index. */
const keepsModes = (index: string): boolean => !((statSync(index, { throwIfNoEntry: false })?.mode ?? 0) & 0o100);

export function repoAt(place: Pick<Repo, 'top' | 'prefix' | 'gitDir' | 'commonDir'>): Repo {
  const inherited = gitEnvironment();
  const gitRaw: Repo['gitRaw'] = (args, options = {}) => {
    const dir = options.checkout?.dir ?? place.top;
    const env = {
      ...inherited,
      GIT_DIR: place.gitDir,
      GIT_WORK_TREE: dir,
      GIT_INDEX_FILE: options.checkout?.index,
      ...options.env,
    };
    // The user's `core.fileMode` describes the disk that their checkout is on, and ours may be on another.
    const isOurs = options.checkout && dir !== place.top && keepsModes(options.checkout.index);
    return runGit(dir, args, { ...options, env }, isOurs ? ['-c', 'core.fileMode=true'] : []);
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
  const answer = await runGit(root, query, { env: gitEnvironment() }).catch((error: unknown) => {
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
  await runGit(folder, ['init', '--quiet', '--template=', `--object-format=${format}`], { env: gitEnvironment() });
  const gitDir = join(folder, '.git');
  return repoAt({ top: folder, prefix, gitDir, commonDir: gitDir });
}

/** Empty if nothing has that name. */
export function objectId(repo: Repo, name: string): Promise<string> {
  return repo.git(['rev-parse', '--quiet', '--verify', '--end-of-options', name], { accept: [1] });
}

export async function resolveRev(repo: Repo, name: string): Promise<Rev | undefined> {
  const commit = await objectId(repo, `${name}^{commit}`);
  return commit ? { commit, tree: await objectId(repo, `${commit}^{tree}`) } : undefined;
}

export function splitNul(output: string): string[] {
  return output.split('\0').filter(Boolean);
}
