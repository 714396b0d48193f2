import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import { oneLine } from '../../../core/base/text.js';
import { withoutCredentials } from '../../../core/engine/workers/credentials.js';
import type { Repo } from '../../system/git/repo.js';
import { Refused } from '../../system/refused.js';

/** A repository here, and the git remote that it shares with other machines. */
export interface Link {
  readonly repo: Repo;
  /** It may hold a password, so it is never shown or stored. */
  readonly url: string;
  readonly signal: AbortSignal;
}

/** Git would read a relative path from the top of the repository, and the user means it from where they stand. */
export function remoteUrl(typed: string): string {
  const path = resolve(typed);
  const isRepository = ['HEAD', '.git'].some((name) => existsSync(resolve(path, name)));
  return isRepository ? path : typed;
}

const SHALLOW_HINT = 'this clone lacks history that the remote lacks too: run `git fetch --unshallow`';
const ACCESS_HINT = 'check --remote, and that git can fetch from it and push to it without asking for a password';

async function runRemoteGit(
  link: Link,
  command: readonly string[],
  refs: readonly string[],
  env?: Environment,
): Promise<string> {
  const { repo, url, signal } = link;
  try {
    // After `--`, a URL that looks like an option is still a URL.
    return await repo.git([...command, '--', url, ...refs], { env, signal });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const reason = error.message.replace(/^git \S+ failed: /, '');
    const message = withoutCredentials(`the git remote ${url} cannot be used: ${reason}`);
    throw new Refused('environment', oneLine(message, 600), /shallow/.test(reason) ? SHALLOW_HINT : ACCESS_HINT);
  }
}

/** The commit of each ref that matches. */
export async function listRefs(link: Link, patterns: readonly string[]): Promise<Map<string, string>> {
  const listing = await runRemoteGit(link, ['ls-remote', '--refs'], patterns);
  return new Map([...listing.matchAll(/^(\w+)\t(.+)$/gm)].map(([, commit = '', ref = '']) => [ref, commit]));
}

// Whatever the user's config adds to their own pushes and fetches is left out.
const PUSH = ['push', '--quiet', '--force', '--no-follow-tags', '--no-signed', '--no-recurse-submodules'];
const FETCH = ['fetch', '--quiet', '--no-tags', '--no-prune', '--refmap=', '--no-write-fetch-head', '--no-auto-gc'];

export async function push(link: Link, refspecs: readonly string[], env?: Environment): Promise<void> {
  await runRemoteGit(link, PUSH, refspecs, env);
}

export interface FetchOptions {
  readonly env?: Environment;
  /** Refuses unsound objects, such as a tree that holds `..` or `.git`. */
  readonly strict?: boolean;
}

/** Brings the ref's objects, and makes no ref here. */
export async function fetchRef(link: Link, ref: string, { env, strict = false }: FetchOptions = {}): Promise<void> {
  await runRemoteGit(link, ['-c', `fetch.fsckObjects=${strict}`, ...FETCH, '--no-recurse-submodules'], [ref], env);
}
