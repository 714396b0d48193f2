import { roleOf } from '../suites/paths.js';
import { listSome } from '../text.js';
import type { CheckResult } from './result.js';

const OUTPUT_FOLDER = /(?:^|\/)(?:dist|build|out|coverage|target|tmp|\.[^/]+)\//;

const isCode = (path: string): boolean =>
  !OUTPUT_FOLDER.test(path) && ['source', 'test', 'harness'].includes(roleOf(path));

/**
 * Voids a check of the user's checkout if its source changed meanwhile. Gates leave logs and build output behind, so
 * a file that git does not track only counts if it looks like code.
 */
export function voidIfChanged(changed: readonly string[], tracked: ReadonlySet<string>): CheckResult | undefined {
  const sources = changed.filter((path) => tracked.has(path) || isCode(path));
  if (sources.length === 0) return undefined;
  return {
    status: 'errored',
    cause: 'source-changed',
    summary: `the source changed while it was being checked, which voids the check: ${listSome(sources)}`,
    hint: 'complete the task again once the files are still; if a gate fixes them, take its --fix away, and if it generates them, have git ignore them',
  };
}

/** Installs and builds write these each time, and they change no behaviour. */
const BY_PRODUCT = /(?:\.d\.[cm]?ts|\.tsbuildinfo|[.-]lock(?:b|\.json|\.yaml)?|go\.sum)$/;

function failFor(rewritten: readonly string[], by: string): CheckResult | undefined {
  const files = rewritten.filter((path) => !BY_PRODUCT.test(path));
  if (files.length === 0) return undefined;
  return {
    status: 'failed',
    summary: `${by} rewrote ${listSome(files)}, so what passed is not what would land`,
    output: 'Run those commands yourself, and keep what they change.',
  };
}

/** In a worktree only the gates can have changed a file, as `lint --fix` does. What passed is then not what would land. */
export function failIfRewritten(changed: readonly string[]): CheckResult | undefined {
  return failFor(changed.filter(isCode), 'build, test or lint');
}

/** A proof may be about any file, so data counts too: one unit's generator must not mend what another's proof reads. */
export function failIfProvedOnRewritten(changed: readonly string[]): CheckResult | undefined {
  return failFor(
    changed.filter((path) => !OUTPUT_FOLDER.test(path)),
    'this proof or a check before it',
  );
}
