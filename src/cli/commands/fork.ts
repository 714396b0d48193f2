import { nextLines } from '../../core/reports/views/next-steps.js';
import { executeCommand } from '../../core/schema/values/scope.js';
import { taskAt } from '../../core/state/selectors/tasks.js';
import { forkRun } from '../../effects/actions/records/fork.js';
import { writeViews } from '../../effects/store/runs/views.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { addBudgetFlags, type BudgetFlags, budgetOf, RUN_ID, wholeNumber } from '../context/flags.js';
import { countStatuses } from '../render/status.js';

interface Flags extends BudgetFlags {
  at?: number;
  agent?: string;
}

async function fork(cli: Cli, id: string | undefined, flags: Flags): Promise<void> {
  const run = await forkRun(cli.project, id, { at: flags.at, agent: flags.agent, budget: budgetOf(flags) });
  const report = writeViews(run);
  const { parent, kind } = run.state;
  const isRounded = flags.at !== undefined && parent?.seq !== flags.at;
  const unchecked = kind === 'execute' ? run.state.active.map((slot) => taskAt(run.state, slot).definition) : [];
  const lines = [
    `run ${report.run.id} is a fork of ${parent?.id} after seq ${parent?.seq}: ${countStatuses(report.tasks)}`,
    ...(isRounded
      ? [`note: seq ${flags.at} is in a batch that ends at ${parent?.seq}, and a batch is never split`]
      : []),
    ...(kind === 'execute' ? ['note: `alembic execute` now goes on with the fork; your files are as they were'] : []),
    ...unchecked.map(({ id }) => `next: ${executeCommand(run.state)} --complete ${id}   (it was being checked)`),
    ...nextLines(run.state, report),
  ];
  cli.print(report, () => lines.join('\n'));
}

export const define: Define = (command, cli) => {
  command
    .description("make a new run from the start of another's journal; it acts only when it is resumed")
    .argument(...RUN_ID)
    .option('--at <seq>', 'the last event to keep (default: all)', wholeNumber(1))
    .option('--agent <name>', 'another agent for the work that is left');
  addBudgetFlags(command)
    .addHelpText('after', examples('alembic fork latest --at 41 --agent codex', 'alembic run --resume latest'))
    .action((id: string | undefined, flags: Flags) => fork(cli, id, flags));
};
