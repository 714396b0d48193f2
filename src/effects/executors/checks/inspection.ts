import type { InspectionInput } from '../../../core/engine/workflow-input.js';
import type { CommandData } from '../../../core/schema/commands/table.js';
import { inspectPatch } from '../../../core/workflows/coordinated/inspect.js';
import type { Site } from '../../store/site/site.js';

type Inspections = CommandData<'finishInspection'>['inspections'];

export async function inspectChanges({ blobs }: Site, { changes }: InspectionInput): Promise<Inspections> {
  const inspections: Inspections = [];
  for (const { task, patch } of changes) {
    inspections.push({ task, inspection: inspectPatch(patch ? await blobs.text(patch) : '') });
  }
  return inspections;
}
