import type { Commit } from '../../../core/reports/audit/landings.js';
import { readObjects } from '../../system/git/objects.js';
import type { Repo } from '../../system/git/repo.js';

/** Git shows objects as they are stored: a replace ref could show any commit with any tree. And it fetches none. */
export const READ_ONLY = { GIT_NO_REPLACE_OBJECTS: '1', GIT_NO_LAZY_FETCH: '1' };

export async function presentObjects(repo: Repo, ids: readonly string[]): Promise<Set<string>> {
  const input = ids.map((id) => `${id}\n`).join('');
  const rows = await repo.git(['cat-file', '--batch-check=%(objectname)'], { input, env: READ_ONLY });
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
  const commits = [...(await readObjects(repo, ids, READ_ONLY))].filter(([, { type }]) => type === 'commit');
  return new Map(commits.map(([id, { content }]) => [id, parseCommit(content.toString())]));
}
