import { pullRequestBody, pullRequestTitle } from '../../../../core/reports/summary/pull-request.js';
import type { Summary } from '../../../../core/reports/summary/summary.js';
import { upstreamName } from '../../../../core/state/selectors/sync.js';
import type { Repo } from '../../../system/git/repo.js';
import { Refused } from '../../../system/refused.js';
import { createPullRequest, editPullRequest, findPullRequest, type Proposal, type PullRequest } from './gh.js';
import { type Caller, callAsUser } from './programs.js';
import { chooseRemote, countUnpushed, type Remote, remoteTips } from './remote.js';

export interface PullRequestOptions {
  readonly remote?: string;
  readonly base?: string;
  readonly draft?: boolean;
  /** The ref of the branch that the run began on. It is the base, unless another is named or the remote lacks it. */
  readonly upstream?: string;
}

/** All that would be done. Making it changes nothing. */
export interface PullRequestPlan extends Proposal {
  readonly remote: Remote;
  readonly commit: string;
  readonly needsPush: boolean;
  /** The user's own commits under the run that no remote has. They go along, and the summary does not cover them. */
  readonly unpushed: number;
  readonly action: 'open' | 'update' | 'keep';
  readonly existing?: PullRequest;
}

export async function planPullRequest(
  repo: Repo,
  caller: Caller,
  summary: Summary,
  options: PullRequestOptions,
): Promise<PullRequestPlan> {
  const { branch, commit, base } = summary.run;
  const remote = await chooseRemote(repo, caller, options.remote);
  const head = { branch, fork: remote.fork };
  const existing = await findPullRequest(caller, head);
  if (existing && existing.state !== 'OPEN') {
    const hint = 'a run has one pull request: reopen that one, or `alembic fork` the run for a new branch';
    throw new Refused('refused', `the run's pull request is ${existing.state.toLowerCase()}: ${existing.url}`, hint);
  }
  const wanted = options.base ?? (options.upstream && upstreamName(options.upstream));
  const tips = await remoteTips(caller, remote, wanted ? [branch, wanted] : [branch]);
  const body = pullRequestBody(summary, existing?.body);
  const isSame = existing?.body.replaceAll('\r\n', '\n').trim() === body;
  return {
    remote,
    head,
    commit,
    base: options.base ?? (wanted && tips.has(wanted) && remote.fork === undefined ? wanted : undefined),
    title: pullRequestTitle(summary),
    body,
    draft: options.draft ?? false,
    needsPush: tips.get(branch) !== commit,
    unpushed: await countUnpushed(repo, base, tips.values()),
    action: existing ? (isSame ? 'keep' : 'update') : 'open',
    existing,
  };
}

/** Returns the pull request's address. The push is of the checked commit, and is never forced. */
export async function openPullRequest(caller: Caller, plan: PullRequestPlan): Promise<string> {
  const { remote, head, commit, existing, body } = plan;
  if (plan.needsPush) {
    await callAsUser(caller, 'git', [
      'push',
      '--no-follow-tags',
      '--',
      remote.name,
      `${commit}:refs/heads/${head.branch}`,
    ]);
  }
  if (existing) {
    if (plan.action === 'update') await editPullRequest(caller, existing, body);
    return existing.url;
  }
  // GitHub refuses a second open pull request for a branch, so losing a race, or the answer, makes no duplicate.
  return createPullRequest(caller, plan).catch(async (error: unknown) => {
    const found = error instanceof Refused ? await findPullRequest(caller, head).catch(() => undefined) : undefined;
    if (!found) throw error;
    return found.url;
  });
}
