import { join, relative, sep } from 'node:path';
import { type Job, processesFor } from '../site.js';
import { poolDir } from '../workspaces/pool.js';
import type { Processes } from './processes.js';

/**
 * Gates get no secrets, and in the sandbox each sees only the worktree that it is started in. Its neighbours in the
 * pool hold other tasks' work, and at times held-out tests.
 */
export function gateProcesses(job: Job): Processes {
  const pool = poolDir(job.site, 'checks');
  function startedIn(cwd: string): Processes {
    const [worktree = '..'] = relative(pool, cwd).split(sep);
    return processesFor(job, { writable: worktree === '..' ? [] : [join(pool, worktree)], secrets: false });
  }
  return {
    run: (launch) => startedIn(launch.cwd).run(launch),
    start: (launch) => startedIn(launch.cwd).start(launch),
  };
}
