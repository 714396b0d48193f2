// A check runs without the files that git ignores. When it fails, this names those that it may have needed.
import { existsSync, lstatSync } from 'node:fs';
import { basename, join, relative, resolve } from 'node:path';
import type { Rev } from '../../../../core/base/primitives.js';
import { listSome } from '../../../../core/base/text.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import type { Site } from '../../../store/site/site.js';
import type { Workspace } from '../../../store/workspaces/pool.js';
import { splitNul } from '../../../system/git/repo.js';
import { isToolOutput } from '../../../system/git/snapshot.js';

const REMEDY =
  'If the work needs that, stop ignoring it. A person can name a local file in .worktreeinclude, and run `alembic amend`.';

const LISTED_FILES = 20;

/** Ignored paths that the output names and the worktree lacks. */
async function namedIn(output: string, { repo }: Site, { top, dir, index }: Workspace): Promise<string[]> {
  const words = new Set(output.replaceAll('file://', '').match(/[\w./@-]*\.[a-z]\w*/gi));
  const paths = [...words]
    .filter((word) => /[/]/.test(word) || output.includes(`'${word}'`) || output.includes(`${word}: `))
    .map((word) => relative(top, resolve(dir, word)))
    .filter((path) => !path.startsWith('..') && !isToolOutput(path) && !existsSync(join(top, path)));
  if (paths.length === 0) return [];
  const options = { checkout: { dir: top, index }, input: paths.join('\0'), accept: [1, 128] };
  return splitNul(await repo.git(['check-ignore', '-z', '--stdin'], options));
}

/** What the user's checkout has and the worktree lacks, if the output names it or it is newer than the work's base. */
async function inCheckout(output: string, { repo }: Site, { top, index }: Workspace, work: Rev): Promise<string[]> {
  const [dates, untracked] = await Promise.all([
    repo.git(['rev-list', '--max-count=2', '--timestamp', '--first-parent', work.commit]),
    repo.git(['ls-files', '-z', '--others', '--directory', '--no-empty-directory'], { checkout: { index } }),
  ]);
  const since = Number.parseInt(dates.split('\n').at(-1) ?? '', 10) * 1000;
  const isNew = (path: string): boolean =>
    (lstatSync(join(repo.top, path), { throwIfNoEntry: false })?.mtimeMs ?? 0) >= since;
  const absent = splitNul(untracked).filter((path) => !isToolOutput(path) && !existsSync(join(top, path)));
  const named = absent.filter((path) => output.includes(path.endsWith('/') ? `${basename(path)}/` : basename(path)));
  const suspects = named.length > 0 ? named : absent.filter(isNew);
  if (suspects.length === 0) return [];
  // Git lists a folder that holds only ignored files, even if the folder itself is not ignored.
  const inside = ['--literal-pathspecs', 'ls-files', '-z', '--others', '--', ...suspects.slice(0, LISTED_FILES)];
  const files = splitNul(await repo.git(inside, { checkout: { index } })).filter((path) => !isToolOutput(path));
  return files.length > LISTED_FILES ? suspects : files;
}

/** `work` is given if the subject was taken from the user's checkout. */
export async function withLeftOut(result: CheckResult, site: Site, at: Workspace, work?: Rev): Promise<CheckResult> {
  const output = result.output ?? '';
  const paths = work ? await inCheckout(output, site, at, work) : await namedIn(output, site, at);
  if (paths.length === 0) return result;
  const names = listSome(paths.map((path) => relative(`/${site.repo.prefix}`, `/${path}`)));
  const note = `ran without ${names}, which git ignores`;
  const advice = `${output}\n\nThis ${note}. ${REMEDY}`.trimStart();
  return { ...result, summary: `${result.summary}; it ${note}`, output: advice };
}
