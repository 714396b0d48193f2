import { relative } from 'node:path';
import { runReport } from '../../core/reports/views/report.js';
import { type DriveListener, driveRun, type Resumption } from '../../effects/actions/runs/drive.js';
import { withNotifications } from '../../effects/actions/runs/notify.js';
import { findBaseMove } from '../../effects/actions/runs/sync.js';
import type { Run } from '../../effects/store/runs/run.js';
import { writeViews } from '../../effects/store/runs/views.js';
import type { Cli } from '../context/cli.js';
import { EXIT, exitOfRun } from '../context/exit-codes.js';
import { reportEdits, warnOfEdits } from '../render/drift.js';
import { followProgress } from '../render/progress.js';
import { renderFailure, renderStatus } from '../render/status.js';

const SHOWN_TASKS = 50;
const SHOWN_FAILURES = 3;

async function printEnding(cli: Cli, run: Run): Promise<void> {
  const report = { ...writeViews(run), baseMoved: await findBaseMove(run) };
  const blobs = { path: (blob: string) => relative(cli.project.cwd, run.blobs.path(blob)) };
  const stuck = report.tasks.filter(({ status }) => status === 'FAILED' || status === 'PARKED');
  const failures = stuck
    .slice(0, SHOWN_FAILURES)
    .flatMap(({ id, failure }) => (failure ? [`[${id}] ${renderFailure(failure, blobs)}\n`] : []));
  const notable = report.tasks.length > SHOWN_TASKS ? stuck.slice(0, SHOWN_TASKS) : report.tasks;
  cli.say(['', ...failures, renderStatus(cli, run.state, report, false, notable)].join('\n'));
  if (cli.json) cli.write(JSON.stringify(report));
}

async function listen(cli: Cli, run: Run): Promise<DriveListener> {
  return {
    ...(await followProgress(cli, run)),
    onEdits: (edits) => reportEdits(cli, run, edits),
    onStopped: () =>
      cli.say(`The run stopped, and its journal is intact. To resume: alembic run --resume ${run.state.id}`),
  };
}

/** Prints the progress of a run while it is driven, and then its status. */
export async function driveUnattended(
  cli: Cli,
  run: Run,
  resumption?: Resumption,
  typedRemote?: string,
): Promise<void> {
  if (run.state.kind === 'forge') return (await import('./forge.js')).driveForge(cli, run, resumption);
  await withNotifications(run, { warn: cli.warn, isNew: !resumption }, () =>
    driveRun(run, { resumption, typedRemote, signal: cli.signal, listen: () => listen(cli, run) }),
  );
  if (cli.signal.aborted && !run.state.outcome) {
    writeViews(run);
    cli.say(`\nInterrupted. Nothing is lost.\nnext: alembic run --resume ${run.state.id}`);
    if (cli.json) cli.write(JSON.stringify(runReport(run.state)));
    return cli.exitWith(EXIT.interrupted);
  }
  await warnOfEdits(cli, run);
  await printEnding(cli, run);
  return cli.exitWith(exitOfRun(run.state));
}
