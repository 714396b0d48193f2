import { allPending } from '../../../core/state/selectors/effects.js';
import type { Run } from '../../store/runs/run.js';
import { cacheDirFor, tagOf, tempDirFor } from '../../store/site/cache-dir.js';
import { isLocked } from '../../system/lock.js';
import { endOrphans } from '../../system/process/orphans.js';
import { ownerLockOf, ownsElsewhere } from './liveness.js';

/**
 * Ends the programs of effects whose driver has died: nothing can receive their results, and an agent would go on
 * spending. It uses the journal, so it finds them even if the project was moved or its cache deleted since.
 */
export function endAbandonedPrograms({ state, dir, project }: Run): void {
  // Workers end their own programs.
  if (state.options.temporal) return;
  const cacheDir = cacheDirFor(project.root, project.env);
  for (const { id, epoch, owner } of allPending(state)) {
    if (owner === undefined || isLocked(ownerLockOf(dir, owner)) || ownsElsewhere(owner)) continue;
    const tag = tagOf({ runId: state.id, id, epoch });
    endOrphans(tempDirFor({ cacheDir }, tag), tag);
  }
}
