import { nextLines } from '../../core/reports/views/next-steps.js';
import { isDriven } from '../../effects/runtime/driver/liveness.js';
import { submitCommand } from '../../effects/store/runs/run.js';
import { openRun } from '../../effects/store/runs/store.js';
import { writeViews } from '../../effects/store/runs/views.js';
import type { Define } from '../context/cli.js';
import { examples } from '../context/cli.js';
import { NAMED_RUN } from '../context/flags.js';

export const define: Define = (command, cli) => {
  command
    .description('reopen a DONE task, in a finished run too; the next resume mends it on top of the branch')
    .argument(...NAMED_RUN)
    .requiredOption('--task-id <task>', 'the DONE task')
    .requiredOption('--reason <text>', 'what should change; the builder and the examiner read it')
    .addHelpText('after', examples('alembic rework latest --task-id login --reason "Keep the old cookie name"'))
    .action(async (id: string, { taskId, reason }: { taskId: string; reason: string }) => {
      const run = openRun(cli.project, id);
      await submitCommand(run, { type: 'rework', data: { task: taskId, reason } });
      const report = writeViews(run);
      cli.print(report, () => [`reopened ${taskId}`, ...nextLines(run.state, report, isDriven(run.dir))].join('\n'));
    });
};
