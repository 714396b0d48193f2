import { join } from 'node:path';
import { publicationOf } from '../../../core/state/model/publishing.js';
import { openBlobs } from '../../../effects/store/journal/blobs.js';
import { readRun, resolveRunId, runDirOf } from '../../../effects/store/runs/store.js';
import { Refused } from '../../../effects/system/refused.js';

export function courseText(root: string, given: string): Promise<string> {
  const id = resolveRunId(root, given);
  const course = publicationOf(readRun(root, id))?.course;
  if (!course) throw new Refused('bad-input', `run ${id} has no course`, 'it is written once every task is DONE');
  return openBlobs(join(runDirOf(root, id), 'blobs')).text(course);
}
