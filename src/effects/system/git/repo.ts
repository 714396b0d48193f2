import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Rev } from '../../../core/base/primitives.js';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import { childEnvironment } from '../child-environment.js';
import { errorCode } from '../files.js';
import { Refused } from '../refused.js';
import type { Ask } from '../shell/coprocesses.js';
import { coprocess } from '../shell/coprocesses.js';
import type { Ended, ShortCommand } from '../shell/shell.js';
import { openShells } from '../shell/shell.js';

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
  /** As `git`, for a question whose answer seldom changes. The answer may be a second old. */
  recently(args: readonly string[]): Promise<string>;
  /** A command that stays alive, and reads one request after another. */
  batch(args: readonly string[], env?: Environment): Ask;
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
  'checkout.workers=0',
  // The journal names objects and refs, and by default git does not flush them.
  'core.fsync=objects,reference',
  'core.fsyncMethod=batch',
].flatMap((setting) => ['-c', setting]);

const gitEnvironment = (): Environment => ({ ...childEnvironment(process.env), LC_ALL: 'C', GIT_TERMINAL_PROMPT: '0' });

const NOT_FOUND = 127;
/** More than this is slow for a shell to read. */
const SHELL_INPUT_BYTES = 64 * 1024;
const RECENT_MS = 1000;

/** For a command that can be cancelled, has a large input, or is the only one. */
async function spawnGit({ argv, cwd, env, input }: ShortCommand, signal?: AbortSignal): Promise<Ended> {
  const stdin = input === undefined ? 'ignore' : 'pipe';
  // In its own process group, so that Ctrl-C cannot interrupt a ref update.
  const git = spawn('git', argv.slice(1), { cwd, env, signal, detached: true, stdio: [stdin, 'pipe', 'pipe'] });
  const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
  git.stdout?.on('data', (chunk: Buffer) => stdout.push(chunk));
  git.stderr?.on('data', (chunk: Buffer) => stderr.push(chunk));
  // If git fails before it has read its input, its exit code says why.
  git.stdin?.on('error', () => {}).end(input);
  const [code] = await once(git, 'close').catch((error: Error) => {
    if (errorCode(error) === 'ENOENT' && existsSync(cwd)) return [NOT_FOUND];
    throw error;
  });
  return { code: code ?? -1, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() };
}

async function answerOf(
  args: readonly string[],
  running: Promise<Ended>,
  { accept, signal }: GitOptions = {},
): Promise<{ code: number; stdout: Buffer }> {
  const { code, stdout, stderr } = await running.catch((error: Error) => {
    signal?.throwIfAborted();
    throw gitFailed(args, error.message);
  });
  if (code === 0 || accept?.includes(code)) return { code, stdout };
  if (code === NOT_FOUND) throw new Refused('bad-input', 'git is not on the PATH', 'install git 2.38 or later');
  throw gitFailed(args, stderr.trim() || (code < 0 ? 'it was killed' : `it ended with ${code}`));
}

function gitOnce(cwd: string, args: readonly string[]): Promise<{ code: number; stdout: Buffer }> {
  return answerOf(args, spawnGit({ argv: ['git', ...NEUTRAL, ...args], cwd, env: gitEnvironment() }));
}

function gitFailed(args: readonly string[], reason: string): Refused {
  return new Refused('environment', `git ${args[0]} failed: ${reason}`, 'mend the cause, then try again');
}

/** A file system with no executable bit shows it on every file, even on an index. */
const keepsModes = (index: string): boolean => !((statSync(index, { throwIfNoEntry: false })?.mode ?? 0) & 0o100);

export function repoAt(place: Pick<Repo, 'top' | 'prefix' | 'gitDir' | 'commonDir'>): Repo {
  const inherited = { ...gitEnvironment(), GIT_DIR: place.gitDir, GIT_WORK_TREE: place.top };
  const inShell = openShells(inherited);
  const gitRaw: Repo['gitRaw'] = (args, options = {}) => {
    const { checkout, input, signal } = options;
    const cwd = checkout?.dir ?? place.top;
    const env = { GIT_WORK_TREE: cwd, GIT_INDEX_FILE: checkout?.index, ...options.env };
    // The user's `core.fileMode` describes the disk that their checkout is on, and ours may be on another.
    const isOurs = checkout && cwd !== place.top && keepsModes(checkout.index);
    const argv = ['git', ...NEUTRAL, ...(isOurs ? ['-c', 'core.fileMode=true'] : []), ...args];
    const running =
      signal || (input?.length ?? 0) > SHELL_INPUT_BYTES
        ? spawnGit({ argv, cwd, input, env: { ...inherited, ...env } }, signal)
        : inShell({ argv, cwd, input, env });
    return answerOf(args, running, options);
  };
  const git: Repo['git'] = async (args, options) => (await gitRaw(args, options)).stdout.toString().replace(/\n$/, '');

  const answers = new Map<string, { text: string; at: number }>();
  async function recently(args: readonly string[]): Promise<string> {
    const known = answers.get(args.join());
    if (known && performance.now() - known.at < RECENT_MS) return known.text;
    const answer = { at: performance.now(), text: await git(args) };
    answers.set(args.join(), answer);
    return answer.text;
  }

  const batches = new Map<string, Ask>();
  function batch(args: readonly string[], env?: Environment): Ask {
    const key = JSON.stringify([args, env]);
    const ask = batches.get(key) ?? coprocess(['git', '-C', place.top, ...NEUTRAL, ...args], { ...inherited, ...env });
    batches.set(key, ask);
    return (request, end) =>
      ask(request, end).catch((error: Error) => {
        throw gitFailed(args, error.message);
      });
  }
  return { ...place, git, gitRaw, recently, batch };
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
  const answer = await gitOnce(root, query).catch((error: unknown) => {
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
  await gitOnce(folder, ['init', '--quiet', '--template=', `--object-format=${format}`]);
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

/** A path from the top of the repository, as seen from the project's folder. */
export function inProject({ prefix }: Pick<Repo, 'prefix'>, path: string): string {
  return posix.relative(`/${prefix}`, `/${path}`);
}
