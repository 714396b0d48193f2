import { parseDag } from '../../core/input/dag.js';
import { graphOf, ranksOf } from '../../core/tasks/graph.js';
import { plural } from '../../core/text.js';
import { Refused, unlessRefused } from '../../effects/refused.js';
import { configPathOf, dagPathOf } from '../../effects/runs/project.js';
import { freezeDag } from '../../effects/scope/freeze.js';
import { projectPath, readUserFile } from '../../effects/scope/user-file.js';
import { type Cli, type Define, examples } from '../cli.js';

async function readDag({ project }: Cli, path: string) {
  if (configPathOf(project.root)) return freezeDag(project, path);
  const dag = unlessRefused(parseDag(projectPath(project.root, path), readUserFile(path, 'DAG')));
  return { tasks: dag.tasks.map((task) => task.definition), warnings: dag.warnings, scope: undefined };
}

export const define: Define = (command, cli) => {
  command
    .description('check a DAG, and the config if there is one, without starting anything')
    .argument('[dag]', 'the DAG (default: alembic.dag.yaml, then DARE/dare-dag.yaml)')
    .option('--dag <file>', 'the same as the argument')
    .option('--strict', 'treat warnings as errors')
    .addHelpText('after', examples('alembic validate tasks.yaml'))
    .action(async (dag: string | undefined, flags: { dag?: string; strict?: boolean }) => {
      const path = dagPathOf(cli.project, dag ?? flags.dag);
      const { tasks: definitions, warnings, scope } = await readDag(cli, path);
      for (const warning of warnings) cli.warn(warning);
      if (flags.strict && warnings.length > 0)
        throw new Refused(
          'bad-input',
          `${plural(warnings.length, 'warning')}, with --strict`,
          'mend them, or leave --strict out',
        );
      const ranks = ranksOf(graphOf(definitions));
      const tasks = definitions.map((definition, place) => ({ ...definition, rank: ranks.get(place) }));
      const config = scope ? ` and ${scope.files.config?.path} are` : ' is';
      const summary = `${plural(tasks.length, 'task')} in ${plural(new Set(ranks.values()).size, 'rank')}`;
      const document = { valid: true, tasks, warnings, toolchain: scope?.toolchain, settings: scope?.settings };
      cli.print(
        document,
        () =>
          `${projectPath(cli.project.root, path)}${config} valid: ${summary}${scope ? '' : '. There is no config yet: `alembic init` writes one'}`,
      );
    });
};
