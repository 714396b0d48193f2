import { orderSync } from '../../effects/actions/runs/sync.js';
import { isDriven } from '../../effects/runtime/driver/liveness.js';
import { openRun } from '../../effects/store/runs/store.js';
import { writeViews } from '../../effects/store/runs/views.js';
import type { Define } from '../context/cli.js';
import { examples } from '../context/cli.js';
import { NAMED_RUN } from '../context/flags.js';
import { driveUnattended } from '../unattended/drive.js';

export const define: Define = (command, cli) => {
  command
    .description("merge the moved base into the run's branch, through the checks, and go on with the run")
    .argument(...NAMED_RUN)
    .option('--onto <rev>', 'what to merge (default: the branch that the run began on); nothing is fetched')
    .addHelpText('after', examples('alembic sync latest', 'git fetch && alembic sync latest --onto origin/main'))
    .action(async (id: string, { onto }: { onto?: string }) => {
      const run = openRun(cli.project, id);
      const needless = await orderSync(run, onto);
      const leftToDriver =
        isDriven(run.dir) && 'the process that drives the run merges it after the attempts under way';
      const said = needless ?? leftToDriver;
      if (said) cli.print(writeViews(run), () => said);
      else await driveUnattended(cli, run, { options: run.state.options });
    });
};
