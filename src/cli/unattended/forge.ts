import { join, relative } from 'node:path';
import { oneLine, plural, showCommand } from '../../core/base/text.js';
import { describeEvent } from '../../core/reports/log/narrate.js';
import type { Entry } from '../../core/schema/events/table.js';
import { STEPS, type Step } from '../../core/schema/values/forge-answers.js';
import { PLAN_FILE } from '../../core/schema/values/plan-scope.js';
import { DOCUMENT_NAMES } from '../../core/workflows/forge/documents.js';
import { SCAFFOLD_NOTICE } from '../../core/workflows/forge/folder.js';
import { deliverScope } from '../../effects/actions/forge/deliver.js';
import { driveForgeRun } from '../../effects/actions/forge/drive.js';
import type { Resumption } from '../../effects/actions/runs/drive.js';
import { withNotifications } from '../../effects/actions/runs/notify.js';
import type { Run } from '../../effects/store/runs/run.js';
import { writeViews } from '../../effects/store/runs/views.js';
import type { Cli } from '../context/cli.js';
import { EXIT, exitOfRun } from '../context/exit-codes.js';
import { renderSpend } from '../render/status.js';

const SHOWN_EVENTS: readonly Entry['type'][] = ['agent.finished', 'effect.deferred', 'forge.replied', 'forge.returned'];

function progressLine(entry: Entry): string | undefined {
  if (entry.type === 'agent.requested' && entry.data.role === 'forge')
    return `${STEPS.indexOf(entry.data.name as Step) + 1}/${STEPS.length} ${entry.data.name}`;
  const sentence = SHOWN_EVENTS.includes(entry.type) ? describeEvent(entry) : undefined;
  return sentence && `    ${oneLine(sentence, 400)}`;
}

function printEnding(cli: Cli, run: Run): void {
  const { state } = run;
  const report = writeViews(run);
  const { folder, files, kept } = deliverScope(run);
  const shown = (name = ''): string => relative(cli.project.cwd, join(folder, name)) || '.';
  for (const name of kept) cli.warn(`${shown(name)} differs from what forge wrote, and was left alone`);
  const objections = state.forge.answers.review?.defects.length ?? 0;
  const ready = [
    `wrote ${plural(files.length, 'file')} to ${shown()}: ${state.options.offline ? SCAFFOLD_NOTICE : report.run.reason}`,
    objections > 0 && `the reviewer still has ${plural(objections, 'objection')}: see ${shown(DOCUMENT_NAMES.review)}`,
    ...renderSpend(state),
    `next: ${showCommand(['alembic', 'run', '--goal', shown(DOCUMENT_NAMES.goal), '--plan', shown(PLAN_FILE)])}`,
  ];
  const unfinished = [
    `forge ${state.id} ${cli.signal.aborted ? 'was interrupted' : `${report.run.status}: ${report.run.reason}`}`,
    state.halt && `hint: ${state.halt.hint}`,
    files.length > 0 && `the steps so far are in ${shown()}`,
    ...renderSpend(state),
    `next: alembic forge --resume ${state.id}${report.run.status === 'WAITING' ? ' --budget-usd N   (or --budget-tokens)' : ''}`,
  ];
  const isReady = report.run.status === 'DONE';
  cli.say((isReady ? ready : unfinished).filter(Boolean).join('\n'));
  if (cli.json) cli.write(JSON.stringify({ ...report, scope: { folder, files, scaffold: state.options.offline } }));
  cli.exitWith(cli.signal.aborted && !isReady ? EXIT.interrupted : exitOfRun(state));
}

export async function driveForge(cli: Cli, run: Run, resumption?: Resumption): Promise<void> {
  const unsubscribe = run.subscribe((entries) => {
    for (const line of entries.flatMap((entry) => progressLine(entry) ?? [])) cli.say(line);
  });
  await withNotifications(run, { warn: cli.warn, isNew: !resumption }, () =>
    driveForgeRun(run, {
      resumption,
      signal: cli.signal,
      onWait: cli.say,
      ask: (question, assumption) => cli.ask(`\n${question}\n(Enter for: ${assumption})\n> `),
    }),
  ).finally(unsubscribe);
  printEnding(cli, run);
}
