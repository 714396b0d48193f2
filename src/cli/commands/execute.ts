import { Option } from 'commander';
import { listSome } from '../../core/base/text.js';
import { nextLines } from '../../core/reports/views/next-steps.js';
import { runReport } from '../../core/reports/views/report.js';
import type { CommandInput } from '../../core/schema/commands/table.js';
import type { Overrides } from '../../core/schema/values/scope.js';
import { awaitsCleanCheck } from '../../core/state/selectors/run-status.js';
import { namedTask } from '../../core/state/selectors/tasks.js';
import { nextAssignments } from '../../effects/actions/execute/next.js';
import { type Opening, openSession, type Session } from '../../effects/actions/execute/session.js';
import { withNotifications } from '../../effects/actions/runs/notify.js';
import { submitCommand } from '../../effects/store/runs/run.js';
import { writeCanvas, writeViews } from '../../effects/store/runs/views.js';
import { Refused } from '../../effects/system/refused.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { addAttemptFlags, overridesOf, wholeNumber } from '../context/flags.js';
import { status, watch } from '../execute/status.js';
import { reportDrift } from '../render/drift.js';
import { countStatuses } from '../render/status.js';

const ACTIONS = ['next', 'complete', 'fail', 'block', 'reset', 'baseline', 'status', 'watch'] as const;
type Action = (typeof ACTIONS)[number];

interface Flags extends Overrides, Partial<Record<'complete' | 'fail' | 'block' | 'reset' | 'baseline', string>> {
  dag?: string;
  next?: boolean;
  status?: boolean;
  watch?: boolean;
  parallelHint?: boolean;
  output?: string;
  tokens?: number;
  duration?: number;
  reason?: string;
  verdictJson?: boolean;
}

/** A flag that would do nothing is refused. All that are not listed go with `--complete`. */
const GOES_WITH: Readonly<Record<string, readonly Action[]>> = {
  dag: ACTIONS,
  json: ACTIONS,
  parallelHint: ['next'],
  reason: ['fail', 'block'],
};

function actionOf(flags: Flags): Action {
  const [action = flags.parallelHint ? 'next' : 'status', second] = ACTIONS.filter((name) => flags[name] !== undefined);
  const hint = 'see `alembic execute --help`';
  if (second) throw new Refused('bad-input', `--${action} and --${second} cannot be given together`, hint);
  for (const flag of Object.keys(flags).filter((name) => name !== action)) {
    const fits = GOES_WITH[flag] ?? ['complete'];
    const typed = flag.replace(/[A-Z]/g, '-$&').toLowerCase();
    if (!fits.includes(action)) throw new Refused('bad-input', `--${typed} goes with --${fits.join(' or --')}`, hint);
  }
  return action;
}

async function open(cli: Cli, flags: Flags, opening?: Opening): Promise<Session> {
  const session = await openSession(cli.project, flags.dag, opening);
  for (const warning of session.warnings) cli.warn(warning);
  if (session.drift) reportDrift(cli, session.run.state.id, session.drift);
  const added = session.drift?.added.map((task) => task.id) ?? [];
  if (added.length > 0) cli.say(`adopted new tasks: ${listSome(added)}`);
  return session;
}

async function next(cli: Cli, flags: Flags): Promise<void> {
  const { run } = await open(cli, flags);
  if (awaitsCleanCheck(run.state)) {
    const { finishCleanCheck, requireCleanVerdict } = await import('../../effects/actions/execute/complete.js');
    await finishCleanCheck(run, { signal: cli.signal });
    cli.signal.throwIfAborted();
    requireCleanVerdict(run);
  }
  const tasks = await nextAssignments(run, flags.parallelHint ?? false);
  const report = runReport(run.state);
  writeCanvas(cli.project.root, run.state, report);
  cli.print({ tasks, run: report.run }, () => {
    if (tasks.length > 0) return tasks.map(({ prompt }) => prompt).join('\n---\n\n');
    if (report.run.status === 'DONE') return `All ${report.tasks.length} tasks are DONE.`;
    const stuck = report.tasks.filter(({ status: standing }) => ['RUNNING', 'FAILED', 'PARKED'].includes(standing));
    const reasons = stuck
      .slice(0, 20)
      .map(({ id, status: standing, reason }) => `  ${id} is ${standing}${reason ? `: ${reason}` : ''}`);
    const steps = nextLines(run.state, report).filter((step) => !step.endsWith('--next'));
    return [`No task is ready: ${countStatuses(report.tasks)}.`, ...reasons, ...steps].join('\n');
  });
}

async function submitAndPrint(
  cli: Cli,
  flags: Flags,
  given: Extract<CommandInput, { type: 'fail' | 'block' | 'reset' }>,
): Promise<void> {
  const { run } = await open(cli, flags, { precheck: (state) => namedTask(state, given.data.task) });
  await withNotifications(run, cli, () => submitCommand(run, given));
  const report = writeViews(run);
  const task = report.tasks.find(({ id }) => id === given.data.task.normalize());
  const steps = nextLines(run.state, report);
  cli.print({ ...report, task }, () =>
    [`${task?.id}: ${task?.status}; ${countStatuses(report.tasks)}`, ...steps].join('\n'),
  );
}

async function check(cli: Cli, flags: Flags, task: string): Promise<void> {
  const [{ baseline, complete }, { completionFault }] = await Promise.all([
    import('../execute/complete.js'),
    import('../../effects/actions/execute/complete.js'),
  ]);
  if (flags.baseline !== undefined)
    return baseline(cli, (await open(cli, flags, { precheck: (state) => namedTask(state, task) })).run, task);
  const overrides = overridesOf(flags);
  const { run, drift } = await open(cli, flags, {
    completes: task,
    precheck: (state) => completionFault(state, { task, overrides }),
  });
  const completion = {
    task,
    output: flags.output ?? '',
    tokens: flags.tokens,
    durationMs: flags.duration,
    overrides,
    drifted: drift?.files ?? [],
  };
  return withNotifications(run, cli, () => complete(cli, run, completion, flags.verdictJson ?? false));
}

function execute(cli: Cli, flags: Flags): Promise<void> {
  const action = actionOf(flags);
  if (action === 'status') return status(cli, flags.dag);
  if (action === 'watch') return watch(cli, flags.dag);
  if (action === 'next') return next(cli, flags);
  const task = flags[action] ?? '';
  if (action === 'complete' || action === 'baseline') return check(cli, flags, task);
  if (action === 'reset') return submitAndPrint(cli, flags, { type: action, data: { task } });
  if (action === 'block' && !flags.reason?.trim()) {
    throw new Refused('bad-input', '--block needs --reason', 'say what a person must decide or provide');
  }
  return submitAndPrint(cli, flags, { type: action, data: { task, reason: flags.reason ?? 'no reason was given' } });
}

/** Commander would read the name as the negation of a switch. */
function noBehaviourChange(): Option {
  const description =
    'with --complete: why the work needs no red test; holds only if no source changed, and is disclosed';
  return Object.assign(new Option('--no-behaviour-change <reason>', description), { negate: false });
}

export const define: Define = (command, cli) => {
  command
    .description('work through a DAG with the agent in your editor')
    .option('--dag <file>', 'the DAG (default: alembic.dag.yaml, then DARE/dare-dag.yaml)')
    .option('--status', 'show the tasks and write the canvas (the default)')
    .option('--watch', 'show them again after each change')
    .option('--next', 'print the prompts of the tasks that are ready')
    .option('--parallel-hint', 'the same, and mark those tasks RUNNING')
    .option('--complete <task>', 'check the working tree, and mark the task DONE if it passes')
    .option('--output <text>', "with --complete: a summary for the task's children")
    .option('--tokens <n>', 'with --complete: the tokens that it took', wholeNumber(0))
    .option('--duration <ms>', 'with --complete: the time that it took', wholeNumber(0))
    .addOption(noBehaviourChange())
    .option('--verdict-json', 'with --complete: end with the verdict as one line of JSON')
    .option('--baseline <task>', "freeze the task's red tests before the work")
    .option('--fail <task>', 'mark the task FAILED, which skips all that depends on it')
    .option('--block <task>', 'park a task that cannot be done as specified')
    .option('--reason <text>', 'with --fail or --block: why')
    .option('--reset <task>', 'make the task PENDING again');
  addAttemptFlags(command)
    .addHelpText(
      'after',
      examples('alembic execute --next', 'alembic execute --complete parse --output "Added the parser"'),
    )
    .action((flags: Flags) => execute(cli, flags));
};
