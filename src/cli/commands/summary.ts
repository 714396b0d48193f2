import { renderSummary } from '../../core/reports/summary/markdown.js';
import { requireRepo, withRecord } from '../../effects/actions/records/record.js';
import { readSummary } from '../../effects/store/runs/summary.js';
import { type Define, examples } from '../context/cli.js';
import { ANY_RUN } from '../context/flags.js';

export const define: Define = (command, cli) => {
  command
    .description('write a run as Markdown for a reviewer: what changed, what was verified, and what to look at first')
    .argument(...ANY_RUN)
    .addHelpText('after', examples('alembic summary latest', 'alembic summary run.tgz --json'))
    .action((given: string | undefined) =>
      withRecord(cli.project, given, async (record) => {
        const summary = await readSummary(await requireRepo(record), record.name, record.entries);
        const markdown = renderSummary(summary);
        cli.print({ ...summary, markdown }, () => markdown);
      }),
    );
};
