import { type CheckResult, fromFindings } from '../schema/values/check-result.js';

/** Only the task's meaning can say whether it needs a change. "See that the tests pass" does not. */
export function emptyChangeResult(): CheckResult {
  const message = 'the agent changed nothing, which is right only if the task just checks, or was done already';
  return fromFindings([{ rule: 'no-change', severity: 'suspect', message }], '');
}
