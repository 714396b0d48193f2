import type { InspectionInput } from '../../../core/engine/workflow-input.js';
import type { CommandData } from '../../../core/schema/commands/table.js';
import { inspectPatch } from '../../../core/workflows/coordinated/inspect.js';
import type { EffectContext } from '../../store/site/site.js';
import { openTrees } from '../../system/git/read-trees.js';
import { analyse } from './syntax/analyse.js';
import { openSources } from './syntax/sources.js';

type Inspections = CommandData<'finishInspection'>['inspections'];

export async function inspectChanges(
  { site: { blobs, repo }, signal }: Pick<EffectContext, 'site' | 'signal'>,
  { changes }: InspectionInput,
): Promise<Inspections> {
  // A patch names files from the top of the repository, not from the project's folder.
  const sources = { ...openSources(openTrees({ ...repo, prefix: '' })), signal };
  const inspections: Inspections = [];
  for (const { task, work } of changes) {
    // Work is one commit on top of its base.
    const inspection = work
      ? await analyse('inspect', sources, `${work.rev.commit}^`, work.rev.tree, await blobs.text(work.patch))
      : inspectPatch('', []);
    inspections.push({ task, inspection });
  }
  return inspections;
}
