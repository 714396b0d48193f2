import { existsSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import type { Environment } from '../../../../core/base/secrets/secrets.js';
import type { Repo } from '../../git/repo.js';
import { isWithin } from '../within.js';

/** The user's checkout, and the worktree whose files must be used instead. */
export interface Relocation {
  readonly repo: Pick<Repo, 'top' | 'prefix' | 'git'>;
  readonly worktree: string;
}

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

const counterpart = ({ repo, worktree }: Relocation, path: string): string => join(worktree, relative(repo.top, path));

/**
 * Maps a path in the checkout to the worktree. A path that only the user has, such as an ignored tool, is unchanged.
 */
export async function relocate(relocation: Relocation, path: string): Promise<string> {
  const { repo, worktree } = relocation;
  if (!isWithin(repo.top, path) || isWithin(worktree, path) || isWithin(join(repo.top, '.git'), path)) return path;
  const moved = counterpart(relocation, path);
  if (existsSync(moved)) return moved;
  // The tree may have deleted a tracked path, and the user's copy must not be used in its place.
  const tracked = await repo.git(['--literal-pathspecs', 'ls-files', '--', relative(repo.top, path)]).catch(() => '');
  return tracked ? moved : path;
}

/** Replaces each path that leads into `top`. `tail` matches a character of a path. */
export async function replacePaths(
  top: string,
  text: string,
  tail: string,
  replace: (path: string) => Promise<string>,
): Promise<string> {
  const parts = text.split(new RegExp(`((?<![\\w.-])${escapeRegExp(top)}(?:/${tail}*|(?!${tail})))`));
  return (await Promise.all(parts.map((part, place) => (place % 2 === 1 ? replace(part) : part)))).join('');
}

const SEARCH_PATH = /(?:PATH|LIB)$/;
/** Other variables with such a name may hold just one path. */
const MODULE_PATHS = ['PYTHONPATH', 'NODE_PATH'];
/** These name the user's folders on purpose: they hold a program's settings and logins. */
const STAYS = /^ALEMBIC_|HOME$|CONFIG_DIR$/;

async function relocateSearchPath(relocation: Relocation, name: string, value: string): Promise<string> {
  const isList = value.includes(delimiter) || MODULE_PATHS.includes(name);
  const entries = value.split(delimiter).map(async (entry) => {
    if (!isWithin(relocation.repo.top, entry) || isWithin(relocation.worktree, entry)) return entry;
    const moved = await relocate(relocation, entry);
    // An ignored folder may hold the user's tools, or what the build is about to make here.
    return moved === entry && isList ? [counterpart(relocation, entry), entry] : moved;
  });
  return (await Promise.all(entries)).flat().join(delimiter);
}

/** Points variables such as PYTHONPATH, NODE_PATH and PATH at the worktree instead of the checkout. */
export async function relocateVariables(relocation: Relocation, env: Environment): Promise<Environment> {
  const { top } = relocation.repo;
  const relocated = { ...env };
  for (const [name, value] of Object.entries(env)) {
    if (!value?.includes(top) || STAYS.test(name)) continue;
    relocated[name] = await (SEARCH_PATH.test(name)
      ? relocateSearchPath(relocation, name, value)
      : replacePaths(top, value, String.raw`[^\s:;,'"]`, (path) => relocate(relocation, path)));
  }
  return relocated;
}
