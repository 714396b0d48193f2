import { roleOf } from '../suites/paths.js';
import { listSome } from '../text.js';
import type { CheckResult } from './result.js';

const OUTPUT_FOLDER = /(?:^|\/)(?:dist|build|out|coverage|target|tmp|\.[^/]+)\//;

/**
 * Voids a check of the user's checkout if its source changed meanwhile. Gates leave logs and build output behind, so
 * a file that git does not track only counts if it looks like code.
 */
export function voidIfChanged(changed: readonly string[], tracked: ReadonlySet<string>): CheckResult | undefined {
  const isCode = (path: string): boolean =>
    !OUTPUT_FOLDER.test(path) && ['source', 'test', 'harness'].includes(roleOf(path));
  const sources = changed.filter((path) => tracked.has(path) || isCode(path));
  if (sources.length === 0) return undefined;
  return {
    status: 'errored',
    cause: 'source-changed',
    summary: `the source changed while it was being checked, which voids the check: ${listSome(sources)}`,
    hint: 'complete the task again once the files are still; if a gate fixes them, take its --fix away, and if it generates them, have git ignore them',
  };
}
