import { runReport } from '../../core/views/report.js';
import { endAbandonedPrograms } from '../../effects/driver/abandoned.js';
import { isDriven } from '../../effects/driver/liveness.js';
import { locate } from '../../effects/records/locate.js';
import { openRun } from '../../effects/runs/store.js';
import { type Define, examples } from '../cli.js';
import { ANY_RUN } from '../flags.js';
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
      const report = runReport(run.state);
      cli.print(report, () => renderStatus(cli, run.state, report, isDriven(run.dir)));
    });
};
