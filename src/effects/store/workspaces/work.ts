import type { Rev } from '../../../core/base/primitives.js';
import type { Work } from '../../../core/schema/values/agent-outcome.js';
import { commitTree, pin } from '../../system/git/commits.js';
import { diffTrees } from '../../system/git/diff-trees.js';
import { inProject, splitNul } from '../../system/git/repo.js';
import { snapshotCheckout } from '../../system/git/snapshot.js';
import { stateDirOf } from '../project/project.js';
import { screenTree } from '../secrets/screen.js';
import { straySecretFiles } from '../secrets/untracked.js';
import type { Site } from '../site/site.js';

const LISTED_FILES = 1000;

export async function snapshotProject({ repo, root }: Pick<Site, 'repo' | 'root'>): Promise<string> {
  return snapshotCheckout(repo, `${stateDirOf(root)}/index`, await straySecretFiles(repo));
}

/**
 * Commits a tree on its base and pins it, so that no work is ever lost, and says what it changed. Files that hold a
 * secret stay as they were in `from`.
 */
export async function keepWork(site: Site, base: Rev, tree: string, label: string, from = base): Promise<Work> {
  const { tree: clean, leaks, large } = await screenTree(site.repo, site.blobs.secrets, base.tree, tree, from.tree);
  const work = await commitWork(site, base, clean, label);
  return { ...work, ...(leaks.length > 0 && { leaks }), ...(large.length > 0 && { large }) };
}

async function commitWork(site: Site, base: Rev, tree: string, label: string): Promise<Work> {
  const { repo, blobs } = site;
  if (tree === base.tree) return { rev: base, patch: await blobs.put(''), files: [], lines: 0 };
  const [rev, stdout] = await Promise.all([
    commitTree(repo, { tree, parent: base.commit, message: `Work on ${label}` }),
    diffTrees(repo, ['-z', '--numstat', '-p'], base.tree, tree),
  ]);
  // The counts come first, then an empty field, then the patch.
  const gap = stdout.indexOf('\0\0');
  const counts = splitNul(stdout.toString('utf8', 0, gap)).map((row) => /^(\S+)\t(\S+)\t(.*)$/s.exec(row) ?? []);
  const [patch] = await Promise.all([blobs.put(stdout.subarray(gap + 2)), pin(repo, site.runId, label, rev)]);
  return {
    rev,
    patch,
    files: counts.slice(0, LISTED_FILES).map(([, , , path = '']) => inProject(repo, path)),
    lines: counts.reduce((sum, [, added, removed]) => sum + (Number(added) || 0) + (Number(removed) || 0), 0),
  };
}
