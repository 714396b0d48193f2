import { Option } from 'commander';
import { toDot, toMermaid } from '../../core/reports/graph/draw.js';
import { readGraph } from '../../effects/actions/records/graph.js';
import { requireRepo, stateOf, withRecord } from '../../effects/actions/records/record.js';
import { type Define, examples } from '../context/cli.js';
import { ANY_RUN, conflictingFlags } from '../context/flags.js';

const FORMATS = ['mermaid', 'dot', 'json'] as const;

export const define: Define = (command, cli) => {
  command
    .description("print a run's tasks, the files and symbols that they changed, and the gates that they passed")
    .argument(...ANY_RUN)
    .addOption(new Option('--format <name>', 'how to print it (default: mermaid)').choices(FORMATS))
    .addHelpText('after', examples('alembic graph latest --format dot | dot -Tsvg > run.svg', 'alembic graph --json'))
    .action(async (given: string | undefined, flags: { format?: (typeof FORMATS)[number] }) => {
      const format = flags.format ?? (cli.json ? 'json' : 'mermaid');
      if (cli.json && format !== 'json') throw conflictingFlags('--json', `--format ${format}`);
      await withRecord(cli.project, given, async (record) => {
        const state = stateOf(record);
        const graph = await readGraph(state, await requireRepo(record));
        if (format === 'json') cli.write(JSON.stringify({ run: { id: state.id }, ...graph }));
        else cli.write(format === 'dot' ? toDot(graph) : toMermaid(graph));
      });
    });
};
