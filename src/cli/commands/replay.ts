import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Option } from 'commander';
import { worksInPlace } from '../../core/scope/scope.js';
import { runReport } from '../../core/views/report.js';
import { isDriven } from '../../effects/driver/liveness.js';
import { replayJournal } from '../../effects/journal/read.js';
import { JOURNAL_FILE, requirePerson } from '../../effects/runs/run.js';
import { openRun, resolveRunId, runDirOf, withJournal } from '../../effects/runs/store.js';
import { writeViews } from '../../effects/runs/views.js';
import { type Cli, type Define, examples } from '../cli.js';
import { wholeNumber } from '../flags.js';
import { renderStatus } from '../render/status.js';

interface Flags {
  at?: number;
  resume?: boolean;
}

async function replay(cli: Cli, given: string | undefined, flags: Flags): Promise<void> {
  const { root, cwd } = cli.project;
  const path = resolve(cwd, given ?? '');
  const file = !flags.resume && existsSync(path) && statSync(path).isFile() ? path : undefined;
  if (file !== undefined || flags.at !== undefined) {
    // The views show the present, so a look at the past, or at another's journal, leaves them alone.
    const journal = file ?? join(runDirOf(root, resolveRunId(root, given)), JOURNAL_FILE);
    const state = withJournal(journal, (bytes) => replayJournal(bytes, flags.at));
    const report = runReport(state);
    return cli.print(
      report,
      () =>
        `${renderStatus(cli, state, report, true).replace(/\nnext: .*/g, '')}\nat seq ${report.head.seq}, hash ${report.head.hash}`,
    );
  }

  const run = openRun(cli.project, given);
  if (flags.resume && !worksInPlace(run.state.kind)) {
    requirePerson(run, 'resume');
    return (await import('../unattended/drive.js')).driveUnattended(cli, run, { options: run.state.options });
  }
  if (flags.resume) await (await import('../../effects/driver/local.js')).driveHere(run, { signal: cli.signal });
  const report = writeViews(run);
  const folded = `replayed ${report.head.seq} events, hash ${report.head.hash}`;
  return cli.print(report, () => `${renderStatus(cli, run.state, report, isDriven(run.dir))}\n${folded}`);
}

export const define: Define = (command, cli) => {
  command
    .description("rebuild a run's state and views from its journal alone; it runs nothing without --resume")
    .argument('[id]', 'a run id, a unique prefix of one, `latest` (the default), or a journal file')
    .option('--at <seq>', 'show the state after this event', wholeNumber(1))
    .addOption(new Option('--resume', 'then go on with the run').conflicts('at'))
    .addHelpText('after', examples('alembic replay latest', 'alembic replay latest --at 12 --json'))
    .action((id: string | undefined, flags: Flags) => replay(cli, id, flags));
};
