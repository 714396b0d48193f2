import { runReport } from '../../core/reports/views/report.js';
import type { State } from '../../core/state/model/state.js';
import type { Source } from '../../effects/actions/records/locate.js';
import { bytesInMemory } from '../../effects/store/journal/file.js';
import { replayJournal } from '../../effects/store/journal/read.js';
import { withJournal } from '../../effects/store/runs/store.js';
import type { Cli } from '../context/cli.js';
import { renderStatus } from './status.js';

async function stateAt(cli: Cli, { kind, path }: Source, at: number | undefined): Promise<State> {
  // Read only as far as `at`, so that a journal can be looked at up to its damage.
  if (kind !== 'bundle') return withJournal(path, (journal) => replayJournal(journal, at));
  const { withRecord } = await import('../../effects/actions/records/record.js');
  return withRecord(cli.project, path, ({ name, journal }) => replayJournal(bytesInMemory(name, journal), at));
}

/** Shows an earlier state, or a run from elsewhere. It suggests no next step and writes no view. */
export async function showRecord(cli: Cli, source: Source, at?: number): Promise<void> {
  const state = await stateAt(cli, source, at);
  const report = runReport(state);
  cli.print(report, () => {
    const status = renderStatus(cli, state, report, true).replace(/\nnext: .*/g, '');
    return `${status}\nat seq ${report.head.seq}, hash ${report.head.hash}`;
  });
}
