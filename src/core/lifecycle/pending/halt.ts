import type { Halt } from '../../schema/events/runs.js';
import type { CheckResult } from '../../schema/values/check-result.js';
import type { Decision } from '../decision.js';

/** What a check that errored means for the run. */
export function haltFor(result: CheckResult): Halt {
  const code = result.cause === undefined || result.cause === 'source-changed' ? 'environment' : result.cause;
  const message = result.output ? `${result.summary}\n${result.output}` : result.summary;
  return { code, message, hint: result.hint ?? 'mend the cause, then try again' };
}

export function haltOn(decision: Decision, result: CheckResult): void {
  decision.emit('run.halted', haltFor(result));
}
