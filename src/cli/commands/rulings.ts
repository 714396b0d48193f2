import type { Command } from 'commander';
import { nextLines } from '../../core/reports/views/next-steps.js';
import type { CommandInput } from '../../core/schema/commands/table.js';
import { isDriven } from '../../effects/runtime/driver/liveness.js';
import { submitCommand } from '../../effects/store/runs/run.js';
import { openRun } from '../../effects/store/runs/store.js';
import { writeViews } from '../../effects/store/runs/views.js';
import { type Cli, examples } from '../context/cli.js';
import { NAMED_RUN } from '../context/flags.js';
import { warnOfEdits } from '../render/drift.js';

export async function submitRuling(
  cli: Cli,
  id: string,
  given: Extract<CommandInput, { type: 'propose' | 'approve' | 'reject' }>,
): Promise<void> {
  const run = openRun(cli.project, id);
  await warnOfEdits(cli, run);
  await submitCommand(run, given);
  const report = writeViews(run);
  const open = report.approvals.map((approval) => `  ${approval.id} (${approval.kind}): ${approval.reason}`);
  const proposed = open.length > 0 ? ['proposed:', ...open] : ['nothing is parked or rejected in this run'];
  const done =
    given.type === 'propose'
      ? proposed
      : [`${given.type.replace(/e?$/, 'ed')} ${given.data.subject} as ${cli.project.author.actor}`];
  const steps = nextLines(run.state, report, isDriven(run.dir));
  cli.print(report, () => [...done, ...steps].join('\n'));
}

export function defineRuling(command: Command, cli: Cli, type: 'approve' | 'reject', example: string): void {
  command
    .argument(...NAMED_RUN)
    .requiredOption('--task-id <task>', 'the parked task, or a gate such as `publish` or `council`')
    .option('--reason <text>', 'why; it is journalled, with who and when')
    .addHelpText('after', examples(example))
    .action((id: string, flags: { taskId: string; reason?: string }) =>
      submitRuling(cli, id, { type, data: { subject: flags.taskId, reason: flags.reason } }),
    );
}
