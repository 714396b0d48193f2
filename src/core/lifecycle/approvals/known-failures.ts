import { isKnownFailure } from '../../schema/values/base-failures.js';
import { excusesKnownFailures } from '../../state/selectors/base-check.js';
import { allTasks } from '../../state/selectors/tasks.js';
import type { Decision } from '../decision.js';
/** Once known failures are excused for the run, work that waited for nothing else goes on. */
export function releaseKnownFailures(decision: Decision): void {
  if (!excusesKnownFailures(decision.state)) return;
  for (const { status, approval, definition } of allTasks(decision.state)) {
    if (status !== 'PARKED' || !approval?.waives?.findings.every(isKnownFailure)) continue;
    const reason = 'what fails on the base is now excused';
    decision.emit('approval.withdrawn', { task: definition.id, reason, keepsWork: true });
  }
}
