import { cancelRun } from '../../effects/actions/runs/cancel.js';
import { requirePerson } from '../../effects/store/runs/run.js';
import { openRun } from '../../effects/store/runs/store.js';
import { writeViews } from '../../effects/store/runs/views.js';
import { type Define, examples } from '../context/cli.js';
import { NAMED_RUN } from '../context/flags.js';
import { renderStatus } from '../render/status.js';
import { recallFromWorkers } from '../unattended/workers.js';

export const define: Define = (command, cli) => {
  command
    .description('end a run for good, and stop its agents and gates; what has landed stays on its branch')
    .argument(...NAMED_RUN)
    .option('--reason <text>', 'why; it is journalled, with who and when')
    .addHelpText('after', examples('alembic cancel latest --reason "wrong plan"'))
    .action(async (id: string, flags: { reason?: string }) => {
      const run = openRun(cli.project, id);
      requirePerson(run, 'cancel');
      await cancelRun(run, flags.reason, cli.signal).finally(() => recallFromWorkers(cli, run));
      const report = writeViews(run);
      cli.print(report, () => renderStatus(cli, run.state, report, false, []));
    });
};
