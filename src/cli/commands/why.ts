import { explain } from '../../effects/actions/records/why.js';
import { type Define, examples } from '../context/cli.js';

export const define: Define = (command, cli) => {
  command
    .description('say why a task is in its state, or which task changed a file and on what evidence')
    .argument('<task-or-file>', "a task's id, a file or a folder; write ./name for a file that has a task's name")
    .argument('[run]', 'a run id, a journal file or a bundle (default: the newest run that knows of it)')
    .addHelpText('after', examples('alembic why parse', 'alembic why src/parse.ts 20261225-1753'))
    .action(async (subject: string, given: string | undefined) => {
      const explanation = await explain(cli.project, subject, given, cli.warn);
      const { run, lines } = explanation;
      cli.print(explanation, () => [...(run ? [cli.paint.dim(`run ${run.id}`)] : []), ...lines].join('\n'));
    });
};
