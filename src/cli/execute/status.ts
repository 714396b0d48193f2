import { setTimeout as sleep } from 'node:timers/promises';
import { type RunReport, runReport, unstartedReport } from '../../core/reports/views/report.js';
import { executeCommand } from '../../core/schema/values/scope.js';
import { peekSession } from '../../effects/actions/execute/session.js';
import type { Run } from '../../effects/store/runs/run.js';
import { listRunIds } from '../../effects/store/runs/store.js';
import { writeCanvas } from '../../effects/store/runs/views.js';
import type { Cli } from '../context/cli.js';
import { EXIT } from '../context/exit-codes.js';
import { warnOfEdits } from '../render/drift.js';
import { countStatuses, renderStatus, renderTasks } from '../render/status.js';

type Peek = Awaited<ReturnType<typeof peekSession>>;

function show(cli: Cli, { run, state }: Peek, report: RunReport): void {
  writeCanvas(cli.project.root, state, report);
  if (run) {
    cli.print(report, () => renderStatus(cli, state, report));
    return;
  }
  const summary = `not started: ${countStatuses(report.tasks)}\nnext: ${executeCommand(state)} --next`;
  cli.print(unstartedReport(report), () => `${renderTasks(cli, state, report.tasks)}\n\n${summary}`);
}

export async function status(cli: Cli, dag: string | undefined): Promise<void> {
  const peek = await peekSession(cli.project, dag);
  if (peek.run) await warnOfEdits(cli, peek.run);
  show(cli, peek, runReport(peek.state));
}

const WATCH_POLL_MS = 200;

/** Draws again only when what it shows has changed, however many events that took. */
export async function watch(cli: Cli, dag: string | undefined): Promise<void> {
  let peek = await peekSession(cli.project, dag);
  let knownRuns = listRunIds(cli.project.root).length;
  let drawn = { seq: -1, hash: '' };
  while (!cli.signal.aborted && cli.screen.writable) {
    if (listRunIds(cli.project.root).length !== knownRuns) {
      knownRuns = listRunIds(cli.project.root).length;
      peek.run?.close();
      peek = await peekSession(cli.project, dag);
    }
    const run: Run | undefined = peek.run;
    run?.refresh();
    const state = run?.state ?? peek.state;
    // A completion is drawn once, when it has its verdict.
    const isSettled = state.active.length === 0 || drawn.seq === -1;
    const report = isSettled && state.last.seq !== drawn.seq ? runReport(state) : undefined;
    if (report && report.stateHash !== drawn.hash) {
      if (cli.screen.isTTY) cli.screen.write('\x1b[2J\x1b[H');
      show(cli, { run, state }, report);
    }
    if (report) drawn = { seq: state.last.seq, hash: report.stateHash };
    await sleep(WATCH_POLL_MS);
  }
  cli.exitWith(cli.signal.aborted ? EXIT.interrupted : EXIT.ok);
}
