import { cancelRun } from '../../effects/actions/runs/cancel.js';
import { openRun } from '../../effects/store/runs/store.js';
import { writeViews } from '../../effects/store/runs/views.js';
import { type Define, examples } from '../context/cli.js';
import { NAMED_RUN } from '../context/flags.js';
import { renderStatus } from '../render/status.js';

export const define: Define = (command, cli) => {
  command
    .description('end a run for good, and stop its agents and gates; what has landed stays on its branch')
    .argument(...NAMED_RUN)
    .option('--reason <text>', 'why; it is journalled, with who and when')
    .addHelpText('after', examples('alembic cancel latest --reason "wrong plan"'))
    .action(async (id: string, flags: { reason?: string }) => {
      const run = openRun(cli.project, id);
      await cancelRun(run, flags.reason, cli.signal, cli.warn);
      const report = writeViews(run);
      cli.print(report, () => renderStatus(cli, run.state, report, false, []));
    });
};
