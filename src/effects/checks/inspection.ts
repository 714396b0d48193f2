import type { OrderData } from '../../core/commands.js';
import { inspectPatch } from '../../core/gates/coordinated/inspect.js';
import type { InspectionInput } from '../../core/gates/input.js';
import type { Site } from '../site.js';

type Inspections = OrderData<'finishInspection'>['inspections'];

export async function inspectChanges({ blobs }: Site, { changes }: InspectionInput): Promise<Inspections> {
  const inspections: Inspections = [];
  for (const { task, patch } of changes) {
    inspections.push({ task, inspection: inspectPatch(patch ? await blobs.text(patch) : '') });
  }
  return inspections;
}
