import { posix } from 'node:path';
import { KEY_CHARS } from '../../../core/base/secrets/private-keys.js';
import { redact, type Secret, type Secrets, secretsFoundIn } from '../../../core/base/secrets/secrets.js';
import type { LargeFile, Leak } from '../../../core/schema/values/agent-outcome.js';
import { diffTrees } from '../../system/git/diff-trees.js';
import { withIndexInfo } from '../../system/git/edit-tree.js';
import { readObjects } from '../../system/git/objects.js';
import { type Repo, splitNul } from '../../system/git/repo.js';
import { isDotenv, secretsOfWrittenDotenvs } from './dotenv.js';

const CHUNK_BYTES = 16 * 1024 * 1024;
/** A file that adds more than this needs a decision. */
const LARGE_FILE_BYTES = 5 * 1024 * 1024;
const LISTED_FILES = 100;

/** A path that differs between two trees. It is in Latin-1, which keeps the bytes of a name that is not UTF-8. */
interface Change {
  readonly path: string;
  readonly oldMode: string;
  readonly oldId: string;
  readonly newId: string;
}

const isAbsent = (id: string): boolean => /^0+$/.test(id);

async function changesBetween(repo: Repo, older: string, newer: string): Promise<Change[]> {
  const stdout = await diffTrees(repo, ['-z', '--no-renames', '--no-abbrev'], older, newer);
  const fields = splitNul(stdout.toString('latin1'));
  return Array.from({ length: fields.length / 2 }, (_, place) => {
    const [oldMode = '', , oldId = '', newId = ''] = (fields[place * 2] ?? '').slice(1).split(' ');
    return { path: fields[place * 2 + 1] ?? '', oldMode, oldId, newId };
  });
}

/** A file that was only moved or copied adds nothing to the history. */
async function withoutKnown<T extends Change>(repo: Repo, base: string, changes: T[]): Promise<T[]> {
  if (changes.length === 0) return changes;
  const known = new Set(
    splitNul(await repo.git(['ls-tree', '-r', '-z', '--full-tree', base])).map((row) => row.split(/\s/)[2]),
  );
  return changes.filter(({ newId }) => !known.has(newId));
}

/** Searches in chunks, since a file may be larger than a string can be. */
export function secretsInBytes(content: Buffer, secrets: Secrets): Secret[] {
  const found: Secret[] = [];
  for (let start = 0; start < content.length; start += CHUNK_BYTES) {
    found.push(...secretsFoundIn(content.toString('latin1', start, start + CHUNK_BYTES + 2 * KEY_CHARS), secrets));
  }
  return found;
}

/** `tree` with these paths as they are in `source`. */
async function restore(repo: Repo, tree: string, source: string, paths: ReadonlySet<string>): Promise<string> {
  const undone = (await changesBetween(repo, source, tree)).filter(({ path }) => paths.has(path));
  const input = Buffer.from(
    undone.map(({ oldMode, oldId, path }) => `${oldMode} ${oldId}\t${path}\0`).join(''),
    'latin1',
  );
  return withIndexInfo(repo, tree, input);
}

async function dotenvsIn(repo: Repo, tree: string): Promise<Map<string, string>> {
  const paths = splitNul(await repo.git(['ls-tree', '-r', '-z', '--name-only', tree])).filter(isDotenv);
  const objects = await readObjects(
    repo,
    paths.filter((path) => !path.includes('\n')).map((path) => `${tree}:${path}`),
  );
  return new Map([...objects].map(([name, { content }]) => [name.slice(tree.length + 1), content.toString()]));
}

export interface Screened {
  /** It holds no secret that the base lacks. */
  readonly tree: string;
  readonly leaks: Leak[];
  readonly large: LargeFile[];
}

/**
 * Every tree that is committed comes through here. A file whose name, content or link target holds a secret goes back
 * to how it was in `from`, where the work began. It is never redacted, since it would then run as edited.
 */
export async function screenTree(
  repo: Repo,
  secrets: Secrets,
  base: string,
  tree: string,
  from = base,
): Promise<Screened> {
  if (tree === base) return { tree, leaks: [], large: [] };
  const changes = (await changesBetween(repo, base, tree)).filter(({ newId }) => !isAbsent(newId));
  const objects = await readObjects(repo, [...new Set(changes.map(({ newId }) => newId))]);
  // A submodule has no content here.
  const files = changes.map((change) => ({
    ...change,
    content: objects.get(change.newId)?.content ?? Buffer.alloc(0),
  }));
  if (files.some(({ path }) => isDotenv(path))) secrets.add?.(secretsOfWrittenDotenvs(await dotenvsIn(repo, tree)));

  const shown = (path: string): string =>
    redact(posix.relative(`/${repo.prefix}`, `/${Buffer.from(path, 'latin1').toString()}`), secrets);
  const leaking = files
    .map(({ path, content }) => ({
      path,
      found: [...secretsFoundIn(path, secrets), ...secretsInBytes(content, secrets)],
    }))
    .filter(({ found }) => found.length > 0);
  if (leaking.length === 0) {
    const big = await withoutKnown(
      repo,
      base,
      files.filter(({ content }) => content.length > LARGE_FILE_BYTES),
    );
    const before = await readObjects(
      repo,
      big.map(({ oldId }) => oldId),
    );
    const large = big
      .filter(({ oldId, content }) => content.length - (before.get(oldId)?.content.length ?? 0) > LARGE_FILE_BYTES)
      .map(({ path, content }) => ({ file: shown(path), bytes: content.length }));
    return { tree, leaks: [], large: large.slice(0, LISTED_FILES) };
  }

  const leaks = leaking.flatMap(({ path, found }) =>
    [...new Set(found.map(({ name }) => name))].map((name) => ({ file: shown(path), name })),
  );
  const restored = await restore(repo, tree, from, new Set(leaking.map(({ path }) => path)));
  // `from` may hold a value that was not known to be secret when it was kept.
  const clean = from === base ? { tree: restored, large: [] } : await screenTree(repo, secrets, base, restored);
  return { ...clean, leaks: leaks.slice(0, LISTED_FILES) };
}
