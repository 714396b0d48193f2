import { join, relative, resolve } from 'node:path';
import { plural, showCommand } from '../../core/base/text.js';
import { DAG_FILES } from '../../core/schema/values/scope.js';
import { importTasks } from '../../effects/actions/start/import.js';
import { type Cli, type Define, examples } from '../context/cli.js';

interface Flags {
  out?: string;
  tag?: string;
}

const [USUAL_DAG = ''] = DAG_FILES;

async function importFile(cli: Cli, file: string, flags: Flags): Promise<void> {
  const { project } = cli;
  const out = flags.out === undefined ? join(project.root, USUAL_DAG) : resolve(project.cwd, flags.out);
  const imported = await importTasks(project, file, out, flags.tag);
  for (const warning of imported.warnings) cli.warn(warning);
  const shown = relative(project.cwd, out);
  const { tasks, finished, format } = imported;
  cli.print(imported, () =>
    [
      `wrote ${shown}: ${plural(tasks, 'task')} from ${file} (${format}), ${finished} of them finished already`,
      `next: ${showCommand(['alembic', 'run', shown])}`,
    ].join('\n'),
  );
}

export const define: Define = (command, cli) => {
  command
    .description("write another tool's task file as a DAG, to which you can add proofs, tests and tiers")
    .argument('<file>', 'a Markdown checklist, or a file of spec-kit, OpenSpec, Kiro, Task Master, Ralph or Beads')
    .option('-o, --out <dag>', `the file to write, which must not exist (default: ${USUAL_DAG})`)
    .option('--tag <name>', "which of Task Master's lists to read (default: its current one)")
    .addHelpText('after', examples('alembic import TODO.md', 'alembic import .beads/issues.jsonl --out backlog.yaml'))
    .action((file: string, flags: Flags) => importFile(cli, file, flags));
};
