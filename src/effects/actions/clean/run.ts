import { runRef } from '../../../core/lifecycle/landing/commit.js';
import { runStatus } from '../../../core/state/selectors/run-status.js';
import { isDriven } from '../../runtime/driver/liveness.js';
import { spawningRun } from '../../store/project/project.js';
import { reconcileBackups } from '../../store/runs/backup.js';
import { readRun, runDirOf } from '../../store/runs/store.js';
import type { Place } from '../../store/site/site.js';
import { headPinOf, pinsOf } from '../../system/git/commits.js';
import { Refused } from '../../system/refused.js';
import type { Bin } from './bin.js';

const OVER = ['DONE', 'FAILED', 'CANCELLED'];

/** A run whose journal is damaged counts as over. It cannot be cancelled, so deleting it is the only way out. */
function isOver(root: string, id: string): boolean {
  try {
    return OVER.includes(runStatus(readRun(root, id)));
  } catch (error) {
    if (error instanceof Refused && error.refusal.refused === 'journal-damaged') return true;
    throw error;
  }
}

export function requireDeletable({ root, env }: Place, id: string): void {
  if (spawningRun(env))
    throw new Refused('refused', 'an agent that alembic started may not delete a run', 'leave --run out');
  if (isOver(root, id) && !isDriven(runDirOf(root, id))) return;
  throw new Refused('refused', `run ${id} is not over`, `end it first: alembic cancel ${id}`);
}

/** Deletes a run's evidence: its folder, and the refs that keep its attempts. The branch that it delivered stays. */
export async function deleteRun({ root, repo }: Place, id: string, bin: Bin): Promise<void> {
  await bin.add('run', runDirOf(root, id));
  if (bin.isDryRun) return;
  reconcileBackups(root);
  const refs = [pinsOf(id), headPinOf(id), runRef({ id, kind: 'execute' })];
  const deletions = await repo.git(['for-each-ref', '--format=delete %(refname)', ...refs]);
  if (deletions) await repo.git(['update-ref', '--stdin'], { input: `${deletions}\n` });
}
