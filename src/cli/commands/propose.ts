import { type Define, examples } from '../context/cli.js';
import { NAMED_RUN } from '../context/flags.js';
import { submitRuling } from './rulings.js';

export const define: Define = (command, cli) => {
  command
    .description('list what is parked and put it up for a decision, rejected tasks included')
    .argument(...NAMED_RUN)
    .option('--task-id <task>', 'only this one')
    .option('--reason <text>', 'why; it is journalled, with who and when')
    .addHelpText('after', examples('alembic propose latest'))
    .action((id: string, flags: { taskId?: string; reason?: string }) =>
      submitRuling(cli, id, { type: 'propose', data: { subject: flags.taskId, reason: flags.reason } }),
    );
};
