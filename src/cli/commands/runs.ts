import { oneLine } from '../../core/base/text.js';
import { isDriven } from '../../effects/runtime/driver/liveness.js';
import { listRuns, type RunSummary } from '../../effects/store/runs/list.js';
import { runDirOf } from '../../effects/store/runs/store.js';
import { type Define, examples } from '../context/cli.js';
import { paintStatus } from '../render/status.js';
import { table } from '../render/table.js';

export const define: Define = (command, cli) => {
  command
    .description("list the project's runs, newest first")
    .addHelpText('after', examples('alembic runs'))
    .action(() => {
      const { root } = cli.project;
      const runs = listRuns(root);
      const isAbandoned = ({ id, kind, status }: RunSummary): boolean =>
        status === 'RUNNING' && kind !== 'execute' && !isDriven(runDirOf(root, id));
      const rows = runs.map((run) => [
        run.id,
        run.kind ?? '-',
        paintStatus(cli, run.status),
        `${run.done}/${run.total}`,
        isAbandoned(run) ? `${oneLine(run.title)} (no process is driving it)` : oneLine(run.title),
      ]);
      const none = 'No runs yet. Start one with `alembic run` or `alembic execute --next`.';
      cli.print({ runs }, () =>
        runs.length > 0 ? table([['RUN', 'KIND', 'STATUS', 'DONE', 'TITLE'], ...rows]) : none,
      );
    });
};
