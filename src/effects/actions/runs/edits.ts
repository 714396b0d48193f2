import type { Drift } from '../../../core/lifecycle/tasks/drift.js';
import type { Run } from '../../store/runs/run.js';
import { Refused } from '../../system/refused.js';
import { readDrift } from '../start/drift.js';

/** How the files on disk differ from the run's frozen copies, or why they cannot be read. */
export type Edits = Drift | Refused | undefined;

/** The run needs only its journal, so a file that is broken on disk is reported and not thrown. */
export async function findEdits(run: Run, read: (run: Run) => Promise<Drift> = readDrift): Promise<Edits> {
  if (run.state.outcome && run.state.outcome.status !== 'FAILED') return undefined;
  try {
    return await read(run);
  } catch (error) {
    if (error instanceof Refused) return error;
    throw error;
  }
}
