import type { ChangedFile } from '../../../core/analysis/source/files/file.js';
import type { Rev } from '../../../core/base/primitives.js';
import type { InspectionInput } from '../../../core/engine/workflow-input.js';
import type { CommandData } from '../../../core/schema/commands/table.js';
import { inspectPatch } from '../../../core/workflows/coordinated/inspect.js';
import type { Site } from '../../store/site/site.js';
import { openTrees } from '../../system/git/read-trees.js';
import { openSources, type Sources } from './syntax/sources.js';

type Inspections = CommandData<'finishInspection'>['inspections'];

export async function inspectChanges({ blobs, repo }: Site, { changes }: InspectionInput): Promise<Inspections> {
  // A patch names files from the top of the repository, not from the project's folder.
  const sources = openSources(openTrees({ ...repo, prefix: '' }));
  const inspections: Inspections = [];
  for (const { task, work } of changes) {
    const inspection = work
      ? inspectPatch(await blobs.text(work.patch), await changedFiles(sources, work.rev))
      : inspectPatch('', []);
    inspections.push({ task, inspection });
  }
  return inspections;
}

/** Work is one commit on top of its base. */
async function changedFiles(sources: Sources, { commit, tree }: Rev): Promise<ChangedFile[]> {
  const base = `${commit}^`;
  return sources.changed(base, tree, await sources.trees.changes(base, tree));
}
