import type { State } from '../../core/state/model/state.js';
import { runStatus } from '../../core/state/selectors/run-status.js';
import { findTask } from '../../core/state/selectors/tasks.js';
import { submitCommand } from '../../effects/store/runs/run.js';
import { openRun } from '../../effects/store/runs/store.js';
import { writeViews } from '../../effects/store/runs/views.js';
import type { Define } from '../context/cli.js';
import { examples } from '../context/cli.js';
import { NAMED_RUN } from '../context/flags.js';

/** Why no agent will read the note in the run's current state. */
function whyUnread(state: State, id: string | undefined): string | undefined {
  const task = id === undefined ? undefined : findTask(state, id.normalize());
  const isDone = task ? task.status === 'DONE' : runStatus(state) === 'DONE';
  const rework = `alembic rework ${state.id} --task-id ${id ?? 'TASK'} --reason "…"`;
  return isDone ? `the ${task ? 'task' : 'run'} is DONE, so no agent reads this before: ${rework}` : undefined;
}

export const define: Define = (command, cli) => {
  command
    .description('add words to every later prompt, of the run or of one task')
    .argument(...NAMED_RUN)
    .argument('<text>', 'what the agents should know or do')
    .option('--task-id <task>', 'only for this task')
    .addHelpText('after', examples('alembic note latest "Use the existing retry helper" --task-id fetch'))
    .action(async (id: string, text: string, { taskId }: { taskId?: string }) => {
      const run = openRun(cli.project, id);
      await submitCommand(run, { type: 'note', data: { task: taskId, text } });
      const unread = whyUnread(run.state, taskId);
      if (unread) cli.warn(unread);
      cli.print(writeViews(run), () => `noted for ${taskId ?? 'every task'}; calls under way do not see it`);
    });
};
