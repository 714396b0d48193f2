import { join } from 'node:path';
import { isByProduct, isCode } from '../../../../core/analysis/drift.js';
import type { Argv } from '../../../../core/base/primitives.js';
import { contentOf } from '../../../store/workspaces/installed.js';
import type { CheckContext } from './context.js';

/**
 * The subject's files that `commands` have rewritten. Logs and reports do not count: they differ after every run, which
 * is detected by running the commands once more.
 */
export async function rewrittenFiles(context: CheckContext, commands: readonly Argv[]): Promise<string[]> {
  const { dir, outputs, processes, timeoutSeconds } = context;
  const changed = (await context.changedFiles()).filter((path) => !isByProduct(path) && !outputs.has(path));
  if (changed.length === 0 || changed.some(isCode)) return changed;

  const before = changed.map((path) => contentOf(join(dir, path)));
  for (const argv of commands) await processes.run({ argv, cwd: dir, timeoutSeconds });
  for (const [place, path] of changed.entries()) {
    if (contentOf(join(dir, path)) !== before[place]) outputs.add(path);
  }
  return changed.filter((path) => !outputs.has(path));
}
