import { setTimeout as sleep } from 'node:timers/promises';
import { isDriven } from '../../effects/driver/liveness.js';
import { clearUpAfterCrashes } from '../../effects/driver/local.js';
import { order, requirePerson, siteOf } from '../../effects/runs/run.js';
import { openRun } from '../../effects/runs/store.js';
import { writeViews } from '../../effects/runs/views.js';
import { type Define, examples } from '../cli.js';
import { renderStatus } from '../render/status.js';

const DRIVER_PATIENCE_MS = 10_000;

export const define: Define = (command, cli) => {
  command
    .description('end a run for good, and stop its agents and gates; what has landed stays on its branch')
    .argument('<id>', 'a run id, a unique prefix of one, or `latest`')
    .option('--reason <text>', 'why')
    .addHelpText('after', examples('alembic cancel latest --reason "wrong plan"'))
    .action(async (id: string, flags: { reason?: string }) => {
      const run = openRun(cli.project, id);
      requirePerson(run, 'cancel');
      await order(run, { type: 'cancel', data: { reason: flags.reason } });
      // A live driver stops its own programs. Those of a dead one are ended here.
      for (const since = Date.now(); isDriven(run.dir) && Date.now() - since < DRIVER_PATIENCE_MS; ) await sleep(50);
      await clearUpAfterCrashes(await siteOf(run));
      run.refresh();
      const report = writeViews(run);
      cli.print(report, () => renderStatus(cli, run.state, report, false, []));
    });
};
