import { join } from 'node:path';
import type { Delivery } from '../../../core/engine/workflow-input.js';
import type { PublishOutcome } from '../../../core/schema/events/publishing.js';
import type { EffectContext } from '../../store/site/site.js';
import { commitTree } from '../../system/git/commits.js';
import { resolveRev } from '../../system/git/repo.js';
import { isCheckedOut } from '../landing/branch.js';

async function treeWith(context: EffectContext, tree: string | undefined, path: string, file: string): Promise<string> {
  const { repo } = context.site;
  const checkout = { index: join(context.tempDir, 'index') };
  await repo.git(['read-tree', tree ?? '--empty'], { checkout });
  await repo.git(['update-index', '--add', '--cacheinfo', `100644,${file},${path}`], { checkout });
  return repo.git(['write-tree'], { checkout });
}

/**
 * Adds `<run-id>/index.html` to the branch, and leaves the rest of it as it is. A branch that already has this very
 * file gets no commit, so a retry after a crash is harmless.
 */
export async function publishToBranch(
  context: EffectContext,
  { branch, course, author }: Delivery<'branch'>,
): Promise<PublishOutcome> {
  const { repo, blobs, runId } = context.site;
  const ref = `refs/heads/${branch}`;
  const path = `${runId}/index.html`;

  const file = await repo.git(['hash-object', '-w', '--stdin'], { input: await blobs.bytes(course) });
  const tip = await resolveRev(repo, ref);
  // A fresh clone has the branch only as its remote's, and the new commit must be one that can be pushed there.
  const parent = tip ?? (await resolveRev(repo, `refs/remotes/origin/${branch}`));
  const tree = await treeWith(context, parent?.tree, path, file);
  if (tree !== tip?.tree) {
    if (isCheckedOut(repo, ref)) {
      const reason = `${branch} is checked out, and publishing would move it under your files`;
      return { is: 'failed', reason, hint: 'switch to another branch, then resume' };
    }
    const message = `Publish the course of run ${runId}\n`;
    const { commit } = await commitTree(repo, { tree, parent: parent?.commit, message, identity: author });
    await repo.git(['update-ref', ref, commit, tip?.commit ?? '']);
  }
  return { is: 'published', course, location: `${branch}:${path}` };
}
