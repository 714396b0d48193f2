import type { Commit } from '../../../core/reports/audit/landings.js';
import { READ_ONLY, readObjects } from '../../system/git/objects.js';
import type { Repo } from '../../system/git/repo.js';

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

/** Those of the commits that the repository has. They are read raw, so grafts and the user's config have no effect. */
export async function readCommits(repo: Repo, ids: readonly string[]): Promise<Map<string, Commit>> {
  const commits = [...(await readObjects(repo, ids, READ_ONLY))].filter(([, { type }]) => type === 'commit');
  return new Map(commits.map(([id, { content }]) => [id, parseCommit(content.toString())]));
}
