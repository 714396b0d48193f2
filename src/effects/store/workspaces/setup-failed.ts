import type { CheckResult } from '../../../core/schema/values/check-result.js';
import { Refused } from '../../system/refused.js';

const HINT = 'make it work in a fresh clone, or change "setup" in the config and run `alembic amend`';

/** A worktree could not be made ready. Whose fault that is depends on whether the same happens on the base. */
export class SetupFailed extends Refused {
  readonly result: CheckResult;

  constructor(result: CheckResult, hint = HINT) {
    const summary = `set-up failed: ${result.summary}`;
    super('environment', [summary, result.output].filter(Boolean).join('\n'), hint);
    this.result = { ...result, summary, hint };
  }
}
