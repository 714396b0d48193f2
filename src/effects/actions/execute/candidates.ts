import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import type { Terms } from '../../../core/engine/effect-input.js';
import { prerankScore } from '../../../core/lifecycle/attempts/best-of.js';
import { Work } from '../../../core/schema/values/agent-outcome.js';
import { type Place, type Site, withEffectContext } from '../../store/site/site.js';
import { provideDependencies } from '../../store/workspaces/dependencies.js';
import { keepWork } from '../../store/workspaces/work.js';
import { checkOut, snapshotWorktree } from '../../store/workspaces/worktree.js';
import { readJsonIfValid, replaceFile } from '../../system/files.js';
import type { Checkout } from '../../system/git/snapshot.js';

// Best-of-N with no agent to spawn: the editor's agent fills the worktrees between two calls.

const Opened = z.object({ from: Work, count: z.int() });

export const candidatesDir = (site: Place): string => join(site.cacheDir, 'candidates');

const folderOf = (site: Site, task: string): string => join(candidatesDir(site), site.runId, task);

function checkoutsOf(site: Site, task: string, count: number): Checkout[] {
  const folder = folderOf(site, task);
  return Array.from({ length: count }, (_, place) => ({
    dir: join(folder, `cand-${place + 1}`),
    index: join(folder, `index-${place + 1}`),
  }));
}

const projectDirs = (site: Site, checkouts: readonly Checkout[]): string[] =>
  checkouts.map(({ dir }) => resolve(dir, site.repo.prefix));

/** Returns the folders to fill. Each begins as a copy of the checkout. */
export async function openCandidates(
  site: Site,
  terms: Terms,
  task: string,
  from: Work,
  count: number,
  signal: AbortSignal,
): Promise<string[]> {
  const checkouts = checkoutsOf(site, task, count);
  await withEffectContext({ site, terms, tag: `${site.runId}.candidates.${process.pid}`, signal }, async (context) => {
    for (const checkout of checkouts) {
      await checkOut(site.repo, checkout, { tree: from.rev.tree, head: from.rev.commit, runId: site.runId }, []);
      await provideDependencies(context, checkout, { tree: from.rev.tree, preferCopy: true });
    }
  });
  replaceFile(join(folderOf(site, task), 'opened.json'), JSON.stringify({ from, count }));
  return projectDirs(site, checkouts);
}

export interface Filled {
  readonly from: Work;
  readonly rivals: { work: Work; prerank: number }[];
  readonly dirs: string[];
}

/** The current content of each candidate's worktree, pinned under a ref, if an earlier call opened them. */
export async function collectCandidates(site: Site, task: string): Promise<Filled | undefined> {
  const opened = Opened.safeParse(readJsonIfValid(join(folderOf(site, task), 'opened.json'))).data;
  const checkouts = checkoutsOf(site, task, opened?.count ?? 0).filter(({ dir }) => existsSync(dir));
  if (!opened || checkouts.length === 0) return undefined;
  const rivals: Filled['rivals'] = [];
  for (const [place, checkout] of checkouts.entries()) {
    const tree = await snapshotWorktree(site.repo, checkout);
    const work = await keepWork(site, opened.from.rev, tree, `${task}/candidate-${place + 1}`);
    rivals.push({ work, prerank: prerankScore(await site.blobs.text(work.patch)) });
  }
  return { from: opened.from, rivals, dirs: projectDirs(site, checkouts) };
}

export function closeCandidates(site: Site, task: string): void {
  rmSync(folderOf(site, task), { recursive: true, force: true });
}
