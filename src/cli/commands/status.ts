import { runReport } from '../../core/reports/views/report.js';
import { locate } from '../../effects/actions/records/locate.js';
import { findBaseMove } from '../../effects/actions/runs/sync.js';
import { endAbandonedPrograms } from '../../effects/runtime/driver/abandoned.js';
import { isDriven } from '../../effects/runtime/driver/liveness.js';
import { openRun } from '../../effects/store/runs/store.js';
import { type Define, examples } from '../context/cli.js';
import { ANY_RUN } from '../context/flags.js';
import { warnOfEdits } from '../render/drift.js';
import { renderStatus } from '../render/status.js';

export const define: Define = (command, cli) => {
  command
    .description("show a run's tasks, its spend and what to do next")
    .argument(...ANY_RUN)
    .addHelpText('after', examples('alembic status', 'alembic status 20261225 --json'))
    .action(async (id: string | undefined) => {
      const source = locate(cli.project, id);
      if (source.kind !== 'run') return (await import('../render/record.js')).showRecord(cli, source);
      const run = openRun(cli.project, id);
      endAbandonedPrograms(run);
      await warnOfEdits(cli, run);
      const report = { ...runReport(run.state), baseMoved: await findBaseMove(run) };
      cli.print(report, () => renderStatus(cli, run.state, report, isDriven(run.dir)));
    });
};
