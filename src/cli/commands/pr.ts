import { plural, shortId } from '../../core/base/text.js';
import { callerOf, planForRun } from '../../effects/actions/runs/pull-request.js';
import { findBaseMove } from '../../effects/actions/runs/sync.js';
import {
  openPullRequest,
  type PullRequestOptions,
  type PullRequestPlan,
} from '../../effects/executors/publishing/pull-request/open.js';
import { openRun } from '../../effects/store/runs/store.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { confirm } from '../context/confirm.js';
import { NAMED_RUN } from '../context/flags.js';
import { describeMove } from '../render/status.js';

interface Flags extends PullRequestOptions {
  yes?: boolean;
  dryRun?: boolean;
}

function stepsOf(plan: PullRequestPlan): string[] {
  const { remote, head, commit, unpushed, existing, base, title, draft } = plan;
  const into = base ?? 'the default branch';
  const steps = [
    plan.needsPush && `push ${shortId(commit)} to ${head.branch} on ${remote.name} (${remote.url})`,
    plan.needsPush &&
      unpushed > 0 &&
      `with it, push ${plural(unpushed, 'earlier commit')} that the summary does not cover`,
    plan.action === 'open' && `open a ${draft ? 'draft ' : ''}pull request into ${into}: ${title}`,
    plan.action === 'update' && `rewrite the summary in ${existing?.url}`,
  ];
  return steps.filter((step) => step !== false);
}

async function pr(cli: Cli, id: string, flags: Flags): Promise<void> {
  const run = openRun(cli.project, id);
  const caller = callerOf(run, cli.signal);
  const plan = await planForRun(run, caller, flags);
  const { action, needsPush: push, commit, title, body, existing } = plan;
  const report = {
    run: run.state.id,
    remote: plan.remote.name,
    branch: plan.head.branch,
    commit,
    push,
    action,
    title,
    body,
  };
  const moved = await findBaseMove(run);
  if (moved) cli.warn(`${describeMove(moved)}; \`alembic sync ${run.state.id}\` checks the merge`);
  const steps = stepsOf(plan);
  if (steps.length === 0) return cli.print({ ...report, url: existing?.url }, () => `${existing?.url} is up to date`);

  cli.say(`${body}\n\nThis will:\n${steps.map((step) => `  ${step}`).join('\n')}`);
  if (flags.dryRun) return cli.print({ ...report, url: existing?.url ?? null }, () => 'Nothing was done.');
  if (!flags.yes) await confirm(cli, 'Go ahead?', 'the pull request', 'read the above, then add --yes');
  const url = await openPullRequest(caller, plan);
  cli.print({ ...report, url }, () => url);
}

export const define: Define = (command, cli) => {
  command
    .description("push a run's branch, and open or update its pull request through `gh`, with the summary as its body")
    .argument(...NAMED_RUN)
    .option('--remote <name>', "where to push (default: git's remote.pushDefault, else origin)")
    .option('--base <branch>', 'the branch to merge into (default: the one that the run began on)')
    .option('--draft', 'open it as a draft; the run need not be DONE')
    .option('--dry-run', 'show what would be done, and stop')
    .option('-y, --yes', 'do it without asking')
    .addHelpText('after', examples('alembic pr latest', 'alembic pr latest --draft --base develop --yes'))
    .action((id: string, flags: Flags) => pr(cli, id, flags));
};
