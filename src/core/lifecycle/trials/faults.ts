import type { CheckResult } from '../../schema/values/check-result.js';
import { routeOf } from '../../schema/values/route.js';
import type { Decision } from '../decision.js';
import { haltFor, haltOn } from '../pending/halt.js';
import { voidAttempt } from '../pending/withdraw.js';

/** A check that errored uses no attempt. In `execute` the attempt is dropped. Unattended, it waits for a resume. */
export function stopForFault(decision: Decision, task: string, result: CheckResult): void {
  if (routeOf(decision.state).faultStops === 'attempt') voidAttempt(decision, task, haltFor(result));
  else haltOn(decision, result);
}
