import type { Commit } from '../../core/audit/landings.js';
import type { Repo } from '../git/repo.js';

/** Git shows objects as they are stored: a replace ref could show any commit with any tree. And it fetches none. */
export const READ_ONLY = { GIT_NO_REPLACE_OBJECTS: '1', GIT_NO_LAZY_FETCH: '1' };

const asLines = (ids: readonly string[]): string => ids.map((id) => `${id}\n`).join('');

export async function presentObjects(repo: Repo, ids: readonly string[]): Promise<Set<string>> {
  const rows = await repo.git(['cat-file', '--batch-check=%(objectname)'], { input: asLines(ids), env: READ_ONLY });
  return new Set(rows.split('\n').filter((row) => /^[0-9a-f]+$/.test(row)));
}

function parseCommit(text: string): Commit {
  const [header = '', ...paragraphs] = text.trimEnd().split('\n\n');
  const field = (name: string): string[] => header.match(new RegExp(`(?<=^${name} ).*`, 'gm')) ?? [];
  const trailers = [...(paragraphs.at(-1) ?? '').matchAll(/^([\w-]+): (.*)$/gm)];
  return {
    tree: field('tree')[0] ?? '',
    parents: field('parent'),
    trailers: new Map(trailers.map(([, name = '', value = '']) => [name, value])),
  };
}

/** Those of them that the repository has. They are read raw, so neither grafts nor the user's config have a say. */
export async function readCommits(repo: Repo, ids: readonly string[]): Promise<Map<string, Commit>> {
  const { stdout } = await repo.gitRaw(['cat-file', '--batch'], { input: asLines(ids), env: READ_ONLY });
  const commits = new Map<string, Commit>();
  let offset = 0;
  for (const id of ids) {
    const start = stdout.indexOf('\n', offset) + 1;
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(stdout.toString('utf8', offset, start)) ?? [];
    offset = type ? start + Number(size) + 1 : start;
    if (type === 'commit') commits.set(id, parseCommit(stdout.toString('utf8', start, offset - 1)));
  }
  return commits;
}
