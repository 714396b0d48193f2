import { join, relative, sep } from 'node:path';
import { type EffectContext, processesFor } from '../../../store/site/site.js';
import { poolDir } from '../../../store/workspaces/pool.js';
import { withoutGoTestCache } from '../../../system/process/isolation/compilers.js';
import type { Processes } from '../../../system/process/processes.js';

/**
 * Gates get no secrets, and in the sandbox each sees only the worktree that it is started in. The other worktrees of
 * the pool hold other tasks' work, and at times held-out tests.
 */
export function gateProcesses(context: EffectContext): Processes {
  const pool = poolDir(context.site, 'checks');
  function startedIn(cwd: string): Processes {
    const [worktree = '..'] = relative(pool, cwd).split(sep);
    const env = withoutGoTestCache(context.site.env);
    return processesFor(context, { writable: worktree === '..' ? [] : [join(pool, worktree)], secrets: false, env });
  }
  return {
    run: (launch) => startedIn(launch.cwd).run(launch),
    start: (launch) => startedIn(launch.cwd).start(launch),
  };
}
