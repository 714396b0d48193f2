import { relative } from 'node:path';
import { runReport } from '../../core/reports/views/report.js';
import type { RunOptions } from '../../core/schema/values/scope.js';
import type { Budget } from '../../core/schema/values/settings.js';
import { adoptNewTasks } from '../../effects/actions/start/drift.js';
import { becomeDriver, driveHere } from '../../effects/runtime/driver/local.js';
import { hasJournal, type Run, submitCommand } from '../../effects/store/runs/run.js';
import { writeViews } from '../../effects/store/runs/views.js';
import type { Cli } from '../context/cli.js';
import { EXIT, exitOfRun } from '../context/exit-codes.js';
import { warnOfEdits } from '../render/drift.js';
import { followProgress } from '../render/progress.js';
import { renderFailure, renderStatus } from '../render/status.js';
import { withWorkers } from './workers.js';

const SHOWN_TASKS = 50;
const SHOWN_FAILURES = 3;

function printEnding(cli: Cli, run: Run): void {
  const report = writeViews(run);
  const blobs = { path: (blob: string) => relative(cli.project.cwd, run.blobs.path(blob)) };
  const stuck = report.tasks.filter(({ status }) => status === 'FAILED' || status === 'PARKED');
  const failures = stuck
    .slice(0, SHOWN_FAILURES)
    .flatMap(({ id, failure }) => (failure ? [`[${id}] ${renderFailure(failure, blobs)}\n`] : []));
  const notable = report.tasks.length > SHOWN_TASKS ? stuck.slice(0, SHOWN_TASKS) : report.tasks;
  cli.say(['', ...failures, renderStatus(cli, run.state, report, false, notable)].join('\n'));
  if (cli.json) cli.write(JSON.stringify(report));
}

/** Drives a run for as long as it can go on without a person, and says how it stands. */
export async function driveUnattended(
  cli: Cli,
  run: Run,
  resumption?: { options: RunOptions; budget?: Budget },
  typedRemote?: string,
): Promise<void> {
  if (run.state.kind === 'forge') return (await import('./forge.js')).driveForge(cli, run, resumption);
  const unlock = await becomeDriver(run);
  const progress = await followProgress(cli, run);
  let hasBegun = false;
  try {
    run.refresh();
    if (resumption) {
      await warnOfEdits(cli, run, adoptNewTasks);
      await submitCommand(run, { type: 'resume', data: resumption });
    }
    hasBegun = true;
    writeViews(run);
    const planDriver =
      run.state.kind === 'plan' ? (await import('../../effects/runtime/plans/local.js')).planOf(run) : undefined;
    const options = { planDriver, signal: cli.signal, onActivity: progress.onActivity };
    await withWorkers(run, { typedRemote, warn: progress.warn }, (route) => driveHere(run, { ...options, route }));
  } catch (error) {
    // A resume that was refused has its own hint, and would be refused again.
    if (hasBegun && !run.state.outcome && hasJournal(run))
      cli.say(`The run stopped, and its journal is whole. To go on: alembic run --resume ${run.state.id}`);
    throw error;
  } finally {
    progress.stop();
    unlock();
  }
  if (cli.signal.aborted && !run.state.outcome) {
    writeViews(run);
    cli.say(`\nInterrupted. Nothing is lost.\nnext: alembic run --resume ${run.state.id}`);
    if (cli.json) cli.write(JSON.stringify(runReport(run.state)));
    return cli.exitWith(EXIT.interrupted);
  }
  await warnOfEdits(cli, run);
  printEnding(cli, run);
  return cli.exitWith(exitOfRun(run.state));
}
