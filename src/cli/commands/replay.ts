import { Option } from 'commander';
import { routeOf } from '../../core/schema/values/route.js';
import { locate } from '../../effects/actions/records/locate.js';
import { isDriven } from '../../effects/runtime/driver/liveness.js';
import { openRun } from '../../effects/store/runs/store.js';
import { writeViews } from '../../effects/store/runs/views.js';
import { Refused } from '../../effects/system/refused.js';
import { type Cli, type Define, examples } from '../context/cli.js';
import { ANY_RUN, wholeNumber } from '../context/flags.js';
import { showRecord } from '../render/record.js';
import { renderStatus } from '../render/status.js';

interface Flags {
  at?: number;
  resume?: boolean;
}

async function replay(cli: Cli, given: string | undefined, flags: Flags): Promise<void> {
  const source = locate(cli.project, given);
  if (source.kind !== 'run' && flags.resume)
    throw new Refused('bad-input', 'only a run of this project can be resumed', 'give its id');
  if (source.kind !== 'run' || flags.at !== undefined) return showRecord(cli, source, flags.at);

  const run = openRun(cli.project, given);
  if (flags.resume && routeOf(run.state).drivenBy === 'engine') {
    return (await import('../unattended/drive.js')).driveUnattended(cli, run, { options: run.state.options });
  }
  if (flags.resume)
    await (await import('../../effects/runtime/driver/local.js')).driveHere(run, { signal: cli.signal });
  const report = writeViews(run);
  const folded = `replayed ${report.head.seq} events, hash ${report.head.hash}`;
  return cli.print(report, () => `${renderStatus(cli, run.state, report, isDriven(run.dir))}\n${folded}`);
}

export const define: Define = (command, cli) => {
  command
    .description("rebuild a run's state and views from its journal alone; it runs nothing without --resume")
    .argument(...ANY_RUN)
    .option('--at <seq>', 'show the state after this event', wholeNumber(1))
    .addOption(new Option('--resume', 'then go on with the run').conflicts('at'))
    .addHelpText('after', examples('alembic replay latest', 'alembic replay latest --at 12 --json'))
    .action((id: string | undefined, flags: Flags) => replay(cli, id, flags));
};
