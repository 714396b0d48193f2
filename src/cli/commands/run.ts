import { LIMITS } from '../../core/base/limits.js';
import { listSome, plural, printable } from '../../core/base/text.js';
import { DEFAULT_OPTIONS, type Overrides, type RunOptions } from '../../core/schema/values/scope.js';
import { prepareLaunch } from '../../effects/actions/runs/launch.js';
import {
  chooseWork,
  editedSinceFrozen,
  isPlanModule,
  requireSameScope,
} from '../../effects/actions/start/plan/plan-files.js';
import type { Proposal } from '../../effects/actions/start/unattended.js';
import { dagPathOf, type Project } from '../../effects/store/project/project.js';
import { openRun } from '../../effects/store/runs/store.js';
import { Refused } from '../../effects/system/refused.js';
import { projectPath, readUserStream } from '../../effects/system/user-file.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { confirm } from '../context/confirm.js';
import {
  addAttemptFlags,
  addBudgetFlags,
  addWorkFlags,
  type BudgetFlags,
  budgetOf,
  overridesOf,
  type WorkFlags,
  wholeNumber,
  workFileOf,
} from '../context/flags.js';
import { forecastReport, plannedTasks, renderPlan } from '../render/plan.js';
import { driveUnattended } from '../unattended/drive.js';
import { addWorkerFlags, type WorkerFlags, workerSettingsOf } from '../unattended/worker-flags.js';

interface Flags extends Overrides, BudgetFlags, WorkFlags, WorkerFlags {
  prompt?: string;
  issue?: number;
  resume?: string;
  yes?: boolean;
  dryRun?: boolean;
  agent?: string;
  concurrency?: number;
  cache: boolean;
  council?: boolean;
  coordinated?: boolean;
  offline?: boolean;
}

const isOneTask = ({ prompt, issue }: Flags): boolean => (prompt ?? issue) !== undefined;
const oneTask = () => import('../../effects/actions/one-task.js');

/** A flag that is not given keeps what the run had. */
function optionsOf(flags: Flags, before: RunOptions): RunOptions {
  return {
    agent: flags.agent ?? before.agent,
    concurrency: flags.concurrency ?? before.concurrency,
    cache: flags.cache && before.cache,
    council: flags.council ?? before.council,
    coordinated: flags.coordinated ?? before.coordinated,
    offline: flags.offline ?? before.offline,
    confirmed: flags.yes ?? before.confirmed,
    overrides: { ...before.overrides, ...overridesOf(flags) },
    temporal: workerSettingsOf(flags, before.temporal),
  };
}

async function resume(cli: Cli, id: string, file: string | undefined, flags: Flags): Promise<void> {
  const { project } = cli;
  if (flags.dryRun)
    throw new Refused(
      'bad-input',
      '--dry-run and --resume cannot be given together',
      `\`alembic status ${id}\` shows what is left`,
    );
  const run = openRun(project, id);
  const [dag, plan] = file !== undefined && isPlanModule(file) ? [undefined, file] : [file, flags.plan];
  const frozen = run.state.scope.files.dag?.path;
  if (dag !== undefined && projectPath(project.root, dagPathOf(project, dag)) !== frozen) {
    throw new Refused(
      'bad-input',
      `resume mismatch: run ${run.state.id} is of ${frozen ?? (run.state.kind === 'dag' ? 'one prompt' : 'a plan')}, not ${dag}`,
      'give --resume with the id alone',
    );
  }
  await requireSameScope(run, { ...flags, plan });
  const edited = listSome(await editedSinceFrozen(run), 3);
  if (edited) cli.warn(`the run goes on without your edits to ${edited}; a new run would use them`);
  const resumption = { options: optionsOf(flags, run.state.options), budget: budgetOf(flags) };
  await driveUnattended(cli, run, resumption, flags.remote);
}

/** `--prompt` and `--issue` each say all that is to be done. */
function requireOneSource(file: string | undefined, flags: Flags): void {
  const { prompt, issue, resume, plan, goal, contract } = flags;
  if (!isOneTask(flags)) return;
  if ([prompt, issue, file, resume, plan, goal, contract].filter((given) => given !== undefined).length === 1) return;
  const message = `${prompt === undefined ? '--issue' : '--prompt'} cannot be given with a file, --resume or another task`;
  throw new Refused(
    'bad-input',
    message,
    'put a prompt of several words in quotes; `alembic note` adds words to a run',
  );
}

async function propose(cli: Cli, project: Project, file: string | undefined, flags: Flags): Promise<Proposal> {
  const options = optionsOf(flags, DEFAULT_OPTIONS);
  const { prompt, issue } = flags;
  if (isOneTask(flags)) {
    const text = prompt === '-' ? await readUserStream(process.stdin, 'prompt on stdin') : (prompt ?? '');
    const request = issue === undefined ? { prompt: text } : { issue };
    return (await oneTask()).proposeOneTask(project, request, options, { signal: cli.signal, report: cli.say });
  }
  const work = chooseWork(project, file, flags);
  return 'plan' in work
    ? (await import('../../effects/actions/start/plan.js')).proposePlanRun(project, work, options)
    : (await import('../../effects/actions/start/unattended.js')).proposeDagRun(project, work.dag, options);
}

async function start(cli: Cli, file: string | undefined, flags: Flags): Promise<void> {
  const project = isOneTask(flags) ? await (await oneTask()).enclosingProject(cli.project) : cli.project;
  const proposal = await propose(cli, project, file, flags);
  const { expected, forecast } = proposal;
  const draft = { ...proposal.draft, budget: budgetOf(flags) };
  const { toolchain, files } = draft.scope;
  const launch = await prepareLaunch(project, { ...proposal, draft });
  const { preview, base } = launch;
  for (const warning of launch.warnings) cli.warn(warning);

  if (flags.dryRun || !flags.yes) {
    const tasks = plannedTasks(preview, expected);
    // The user has not typed an issue's words, so they see them before they agree.
    const issue = flags.issue === undefined ? [] : expected.map(({ prompt }) => printable(prompt ?? ''));
    const text = [...issue, renderPlan(preview, tasks, forecast)].join('\n\n');
    const document = { dryRun: true, base: base.commit, toolchain, tasks, plan: forecastReport(forecast) };
    if (flags.dryRun) return cli.print(document, () => text);
    await confirm(cli, `${text}\n\nStart?`, 'the start', 'add --yes, or look first with --dry-run');
  }
  const run = await launch.start(cli.signal, flags.remote);
  const work = files.plan?.path ?? plural(expected.length, 'task');
  cli.say(`run ${run.state.id}: ${work} from ${base.commit.slice(0, 8)}`);
  return driveUnattended(cli, run, undefined, flags.remote);
}

export const define: Define = (command, cli) => {
  addWorkFlags(command)
    .description('have agents do one task, a DAG or a plan unattended; the result is the branch alembic/<run-id>')
    .option('-p, --prompt <text>', 'one task, with no file or config needed; `-` is stdin')
    .option(
      '--issue <n>',
      'the same, for a GitHub issue, which is read through gh',
      wholeNumber(1, Number.MAX_SAFE_INTEGER),
    )
    .option('--resume <run>', 'go on with a run')
    .option('-y, --yes', 'confirm the start and the publishing; it never approves a parked task')
    .option('--dry-run', 'print what would run, and write nothing; with no config, it tries the gates on a copy')
    .option('--agent <name>', 'an agent of the config, or claude, codex, gemini or opencode')
    .option(
      '--concurrency <n>',
      `agents at once (default: ${DEFAULT_OPTIONS.concurrency})`,
      wholeNumber(1, LIMITS.concurrency),
    )
    .option('--no-cache', 'neither read nor write the agent cache')
    .option('--council', 'ask the council before any work')
    .option('--coordinated', 'also write a multi-lens verdict per task, which never changes an outcome')
    .option('--offline', "ask no agent for a judgement, and publish only into the run's folder");
  addBudgetFlags(addAttemptFlags(addWorkerFlags(command)))
    .addHelpText(
      'after',
      examples(
        'alembic run -p "fix the login redirect"',
        'alembic run tasks.yaml --yes',
        'alembic run --goal GOAL.md --plan alembic.plan.ts --yes',
        'alembic run --resume latest',
      ),
    )
    .action((argument: string | undefined, flags: Flags) => {
      const file = workFileOf(argument, flags);
      requireOneSource(file, flags);
      return flags.resume === undefined ? start(cli, file, flags) : resume(cli, flags.resume, file, flags);
    });
};
