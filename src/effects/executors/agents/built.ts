import { roleOf } from '../../../core/analysis/paths/paths.js';
import { type EffectContext, processesFor } from '../../store/site/site.js';
import type { Workspace } from '../../store/workspaces/pool.js';

/**
 * Builds the worktree for an agent that will use the result. Returns a way to ask which source files were edited since.
 * The tree has passed its build already. If it fails here, the agent can still run it again and see why.
 */
export async function buildForUse(context: EffectContext, workspace: Workspace): Promise<() => Promise<string[]>> {
  const { toolchain, timeoutSeconds } = context.terms;
  const processes = processesFor(context, { writable: [workspace.top], secrets: false });
  if (toolchain.build) await processes.run({ argv: toolchain.build, cwd: workspace.dir, timeoutSeconds });
  const generated = new Set(await workspace.changedFiles());
  return async () =>
    (await workspace.changedFiles()).filter((path) => !generated.has(path) && roleOf(path) === 'source');
}
