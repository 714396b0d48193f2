import type { Rev } from '../../../core/base/primitives.js';
import type { Repo } from './repo.js';

export interface Identity {
  readonly name: string;
  readonly email: string;
}

/** The author of the engine's own commits, and of landed ones where git has no identity configured. */
export const ENGINE_IDENTITY: Identity = { name: 'alembic', email: 'alembic@localhost' };

export interface CommitParts {
  readonly tree: string;
  readonly parent: string | undefined;
  /** A second parent. */
  readonly merged?: string;
  readonly message: string;
  readonly identity?: Identity;
  /** Milliseconds since 1970. With it, the same parts always give the same commit. */
  readonly at?: number;
  /** Signs with the user's key, which may wait for a passphrase until this is aborted. */
  readonly signing?: AbortSignal;
}

export async function commitTree(repo: Repo, parts: CommitParts): Promise<Rev> {
  const { name, email } = parts.identity ?? ENGINE_IDENTITY;
  const date = `${Math.floor((parts.at ?? Date.now()) / 1000)} +0000`;
  const env = {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_AUTHOR_DATE: `@${date}`,
    GIT_COMMITTER_NAME: name,
    GIT_COMMITTER_EMAIL: email,
    GIT_COMMITTER_DATE: `@${date}`,
  };
  const parent = [parts.parent, parts.merged].flatMap((commit) => (commit ? ['-p', commit] : []));
  const input = parts.message.replaceAll('\0', '');
  const args = ['commit-tree', ...(parts.signing ? ['-S'] : []), parts.tree, ...parent];
  return { commit: await repo.git(args, { env, input, signal: parts.signing }), tree: parts.tree };
}

/** Keeps a commit from `git gc`. The ref ends in the commit's id, so it never replaces other work. */
export async function pin(repo: Repo, runId: string, label: string, rev: Rev): Promise<void> {
  const ref = `${pinsOf(runId)}/${label}-${rev.commit.slice(0, 12)}`;
  await repo.batch(['update-ref', '-z', '--stdin'])(`start\0update ${ref}\0${rev.commit}\0\0commit\0`, 'commit: ok\n');
}

export function pinsOf(runId: string): string {
  return `refs/alembic/work/${runId}`;
}

/** Keeps what a run has landed, should its branch be deleted or moved. */
export function headPinOf(runId: string): string {
  return `refs/alembic/landed/${runId}`;
}

export async function userIdentity(repo: Repo): Promise<Identity | undefined> {
  // Without this, git makes an address up from the host's name.
  const configured = ['-c', 'user.useConfigOnly=true', 'var', 'GIT_AUTHOR_IDENT'];
  const [, name, email] = /^(.+) <(.*)>/.exec(await repo.git(configured, { accept: [128] })) ?? [];
  return name && email ? { name, email } : undefined;
}
