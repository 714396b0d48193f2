import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import type { Rev } from '../../core/primitives.js';
import type { Site } from '../site.js';
import { splitNul } from './repo.js';

/** Dependencies and build output. */
const MADE_BY_TOOLS = ['.*', 'node_modules', 'vendor', 'site-packages', 'dist', 'build', 'out', 'coverage', 'target'];

/** The project's untracked files, ignored or not, that are newer than the work's base. A repository ends in a slash. */
export async function newUntracked({ repo, root }: Site, work: Rev): Promise<string[]> {
  const [dates, untracked] = await Promise.all([
    repo.git(['rev-list', '--max-count=2', '--timestamp', '--first-parent', work.commit]),
    repo.git(['-C', root, 'ls-files', '-z', '--others', ...MADE_BY_TOOLS.map((name) => `--exclude=${name}/`)]),
  ]);
  const since = Number.parseInt(dates.split('\n').at(-1) ?? '', 10) * 1000;
  const isNew = (path: string): boolean =>
    (lstatSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0) >= since;
  return splitNul(untracked).filter(isNew);
}
