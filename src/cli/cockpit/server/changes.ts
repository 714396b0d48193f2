import { ObjectId } from '../../../core/base/primitives.js';
import type { ChangedFile } from '../../../core/reports/summary/files.js';
import { renderSummary } from '../../../core/reports/summary/markdown.js';
import type { Project } from '../../../effects/store/project/project.js';
import { readEntries, readSummary } from '../../../effects/store/runs/summary.js';
import { changedFiles } from '../../../effects/system/git/changed-files.js';
import { type FileDiff, fileDiff } from '../../../effects/system/git/file-diff.js';
import { objectId, openRepo } from '../../../effects/system/git/repo.js';
import { Refused } from '../../../effects/system/refused.js';
import type { ReviewPage } from '../api.js';

function checkedId<T extends string | undefined>(id: T): T {
  if (id === undefined || ObjectId.safeParse(id).success) return id;
  throw new Refused('bad-input', 'that is not the id of a git object', 'give all of its hex digits');
}

export async function reviewPage({ root }: Project, dir: string): Promise<ReviewPage> {
  const summary = await readSummary(await openRepo(root), dir, readEntries(dir));
  return { ...summary, markdown: renderSummary(summary) };
}

/** Against `from`, or else the commit's parent. */
export async function changesOf({ root }: Project, commit: string, from: string | undefined): Promise<ChangedFile[]> {
  const repo = await openRepo(root);
  const parent = checkedId(from) ?? (await objectId(repo, `${checkedId(commit)}^`));
  return changedFiles(repo, parent || commit, checkedId(commit));
}

export async function diffOf({ root, author }: Project, query: Record<string, string | undefined>): Promise<FileDiff> {
  const ids = { before: checkedId(query.before), after: checkedId(query.after) };
  return fileDiff(await openRepo(root), ids, author.secrets);
}
