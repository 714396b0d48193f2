import { join } from 'node:path';
import { invariant } from '../../../core/base/refusal.js';
import { authoredLandings, branchBase } from '../../../core/reports/summary/branch.js';
import { disclosuresIn } from '../../../core/reports/summary/caveats.js';
import { type Summary, summaryOf } from '../../../core/reports/summary/summary.js';
import type { Entry } from '../../../core/schema/events/table.js';
import { changedFiles } from '../../system/git/changed-files.js';
import { presentObjects } from '../../system/git/objects.js';
import type { Repo } from '../../system/git/repo.js';
import { touchesOf } from '../../system/git/touches.js';
import { foldChecked, readLines } from '../journal/read.js';
import { JOURNAL_FILE } from './run.js';
import { withJournal } from './store.js';

export function readEntries(runDir: string): Entry[] {
  return withJournal(join(runDir, JOURNAL_FILE), (journal) => [...readLines(journal)]);
}

/** The journal says what was decided, and git what changed. `name` is the journal's, for an error. */
export async function readSummary(repo: Repo, name: string, entries: readonly Entry[]): Promise<Summary> {
  const state = invariant(foldChecked(name, entries), 'a run has a first line');
  // Git may have collected its own first try at a merge.
  const landings = authoredLandings(state);
  const present = await presentObjects(
    repo,
    landings.map(({ base }) => base.commit),
  );
  const [files, touches] = await Promise.all([
    changedFiles(repo, branchBase(state).commit, state.head.commit),
    touchesOf(
      repo,
      landings.filter(({ base }) => present.has(base.commit)),
    ),
  ]);
  return summaryOf(state, disclosuresIn(entries), { files, touches });
}
