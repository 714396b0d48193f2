import { isFinished } from '../../../core/reports/summary/headline.js';
import { routeOf } from '../../../core/schema/values/route.js';
import {
  type PullRequestOptions,
  type PullRequestPlan,
  planPullRequest,
} from '../../executors/publishing/pull-request/open.js';
import type { Caller } from '../../executors/publishing/pull-request/programs.js';
import { spawningRun } from '../../store/project/project.js';
import type { Run } from '../../store/runs/run.js';
import { readEntries, readSummary } from '../../store/runs/summary.js';
import { openRepo } from '../../system/git/repo.js';
import { Refused } from '../../system/refused.js';

export function callerOf({ project: { root, env }, state }: Run, signal: AbortSignal): Caller {
  return { root, env, signal, timeoutSeconds: state.scope.settings.gateTimeoutSeconds };
}

/** What `alembic pr` would do for this run. */
export async function planForRun(run: Run, caller: Caller, options: PullRequestOptions): Promise<PullRequestPlan> {
  const { id } = run.state;
  if (spawningRun(run.project.env) === id) {
    throw new Refused('refused', `an agent of run ${id} may not publish its own run`, 'a person does, once it is DONE');
  }
  if (routeOf(run.state).workspace === 'checkout') {
    const hint = `commit and push it, then: alembic summary ${id} | gh pr create --title TITLE --body-file -`;
    throw new Refused('refused', `run ${id} has no branch, since its work is in your checkout`, hint);
  }
  const repo = await openRepo(run.project.root);
  const summary = await readSummary(repo, run.dir, readEntries(run.dir));
  if (summary.files.length === 0) {
    throw new Refused('refused', `run ${id} has changed no file`, `see \`alembic status ${id}\``);
  }
  if (!isFinished(run.state) && !options.draft) {
    const hint = `finish it first (\`alembic status ${id}\` says how), or add --draft to show what has landed`;
    throw new Refused('refused', `run ${id} is ${summary.run.status}, not DONE`, hint);
  }
  return planPullRequest(repo, caller, summary, { ...options, upstream: run.state.upstream });
}
