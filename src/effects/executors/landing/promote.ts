import { join } from 'node:path';
import type { Work } from '../../../core/schema/values/agent-outcome.js';
import type { EffectRequest } from '../../../core/state/model/effect.js';
import { stateDirOf } from '../../store/project/project.js';
import type { Site } from '../../store/site/site.js';
import { keepWork, snapshotProject } from '../../store/workspaces/work.js';
import { replaceFile } from '../../system/files.js';
import { Refused } from '../../system/refused.js';

/** Applies the winning candidate to the user's checkout, which is then checked like any other. */
export async function promote(
  site: Site,
  { task, from, winner }: Extract<EffectRequest, { kind: 'promotion' }>,
): Promise<Work> {
  const { stdout: patch } = await site.repo.gitRaw(['diff-tree', '-r', '-p', '--binary', from.tree, winner.tree]);
  const path = join(stateDirOf(site.root), 'winner.patch');
  replaceFile(path, patch);
  if (patch.length > 0 && (await snapshotProject(site)) !== winner.tree) {
    const { code } = await site.repo.gitRaw(['apply', '--whitespace=nowarn', path], { accept: [1] });
    const hint = `merge ${path} by hand, then complete the task without --best-of`;
    if (code !== 0)
      throw new Refused(
        'environment',
        'the winner does not apply, because the same files changed in your checkout',
        hint,
      );
  }
  return keepWork(site, from, await snapshotProject(site), `${task}/winner`);
}
