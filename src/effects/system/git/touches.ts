import { posix } from 'node:path';
import { shortId } from '../../../core/base/text.js';
import type { Landing } from '../../../core/reports/audit/landings.js';
import type { Touch } from '../../../core/reports/summary/files.js';
import { Refused } from '../refused.js';
import { presentObjects, READ_ONLY } from './objects.js';
import { type Repo, splitNul } from './repo.js';

const STATUSES: Readonly<Record<string, Touch['status']>> = { A: 'added', D: 'deleted', R: 'renamed' };

/** The files that each landing changed according to git, by commit. They may differ from the submitted work. */
export async function touchesOf(
  repo: Repo,
  landings: readonly Pick<Landing, 'base' | 'rev'>[],
): Promise<Map<string, Touch[]>> {
  const pairs = landings.map(({ rev, base }) => [rev.commit, base.commit]).filter(([commit, base]) => commit !== base);
  const present = await presentObjects(repo, pairs.flat());
  const gone = pairs.flat().find((commit) => !present.has(commit));
  if (gone) {
    throw new Refused(
      'bad-input',
      `commit ${shortId(gone)} is not in this repository`,
      "fetch the run's branch, or use its bundle",
    );
  }
  const input = pairs.map((pair) => `${pair.join(' ')}\n`).join('');
  const flags = ['--stdin', '-r', '-z', '-M', '--name-status', '--always'];
  const fields = splitNul(await repo.git(['diff-tree', ...flags], { input, env: READ_ONLY })).reverse();
  const nextPath = (): string => posix.relative(`/${repo.prefix}`, `/${fields.pop()}`);

  const touches = new Map<string, Touch[]>();
  let current: Touch[] = [];
  for (let field = fields.pop(); field !== undefined; field = fields.pop()) {
    if (present.has(field)) {
      current = [];
      touches.set(field, current);
      continue;
    }
    const status = STATUSES[field.charAt(0)] ?? 'modified';
    current.push(status === 'renamed' ? { status, from: nextPath(), path: nextPath() } : { status, path: nextPath() });
  }
  return touches;
}
