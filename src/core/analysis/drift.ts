import { listSome } from '../base/text.js';
import type { CheckResult } from '../schema/values/check-result.js';
import { roleOf } from './paths/paths.js';

export const isCode = (path: string): boolean => ['source', 'test', 'harness'].includes(roleOf(path));

/**
 * Voids a check of the user's checkout if its source changed meanwhile. A server or an editor may be writing logs
 * there, so a file that git does not track only counts if it is code.
 */
export function voidIfChanged(changed: readonly string[], tracked: ReadonlySet<string>): CheckResult | undefined {
  const sources = changed.filter((path) => tracked.has(path) || isCode(path));
  if (sources.length === 0) return undefined;
  return {
    status: 'errored',
    cause: 'source-changed',
    summary: `the source changed while it was being checked, which voids the check: ${listSome(sources)}`,
    hint: 'complete the task again once the files have stopped changing; if a watcher generates them, have git ignore them',
  };
}

/** The recorded tree names a commit of each submodule, so it cannot hold these edits. */
export function voidIfSubmodulesEdited(submodules: readonly string[]): CheckResult | undefined {
  if (submodules.length === 0) return undefined;
  return {
    status: 'errored',
    summary: `edits inside the submodule ${listSome(submodules)} are not committed there, so they would not be delivered`,
    hint: 'commit them there or undo them; to keep them out of the work, set `submodule.<name>.ignore` to `dirty` in git',
  };
}

/** Installs and builds write these each time, and they change no behaviour. */
const BY_PRODUCT = /(?:\.d\.[cm]?ts|\.tsbuildinfo|[.-]lock(?:b|\.json|\.yaml)?|go\.sum)$/;

export const isByProduct = (path: string): boolean => BY_PRODUCT.test(path);

/** In a worktree only the gates can have changed a file, as `lint --fix` does. What passed is then not what would land. */
export function failIfRewritten(files: readonly string[], by: string): CheckResult | undefined {
  if (files.length === 0) return undefined;
  return {
    status: 'failed',
    summary: `${by} rewrote ${listSome(files)}, so what passed is not what would land`,
    output: 'Run those commands yourself, and keep what they change. If it is only output, untrack it and ignore it.',
  };
}
