import { nextLines } from '../../core/reports/views/next-steps.js';
import { peekSession } from '../../effects/actions/execute/session.js';
import { amendFromFiles } from '../../effects/actions/start/drift.js';
import { latestWithTasks, openRun } from '../../effects/store/runs/store.js';
import { writeViews } from '../../effects/store/runs/views.js';
import { Refused } from '../../effects/system/refused.js';
import { type Define, examples } from '../context/cli.js';

export const define: Define = (command, cli) => {
  command
    .description('make the edits to the DAG, its specs and the config take effect in a run; this is journalled')
    .argument(
      '[run]',
      'a run id, a unique prefix of one, or `latest` (default: the latest that is not a `check` or `forge`)',
    )
    .option('--dag <file>', "instead of a run: this DAG's `execute` run")
    .option('--reason <text>', 'why; it is journalled, with who and when')
    .addHelpText('after', examples('alembic amend --reason "longer timeout for the slow suite"'))
    .action(async (id: string | undefined, flags: { dag?: string; reason?: string }) => {
      if (id !== undefined && flags.dag !== undefined)
        throw new Refused('bad-input', 'give an id or --dag, not both', 'see `alembic amend --help`');
      const run =
        flags.dag === undefined
          ? openRun(cli.project, id ?? latestWithTasks(cli.project.root))
          : (await peekSession(cli.project, flags.dag)).run;
      if (!run)
        throw new Refused(
          'bad-input',
          `${flags.dag} has no run to amend`,
          'until a run starts, edits need no amendment',
        );
      const before = run.state.amendedAt;
      const { edits, added } = await amendFromFiles(run, flags.reason);
      const changes = [...edits, ...added.map((task) => `added task ${task.id}`)];
      const report = writeViews(run);
      const heading =
        run.state.amendedAt > before ? `amended run ${run.state.id}` : 'nothing to amend: the files agree with the run';
      const steps = nextLines(run.state, report);
      cli.print({ ...report, changes }, () =>
        [heading, ...changes.map((change) => `  ${change}`), ...steps].join('\n'),
      );
    });
};
