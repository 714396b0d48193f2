import { join } from 'node:path';
import { invariant } from '../../../core/base/refusal.js';
import { trieValues } from '../../../core/base/trie.js';
import { disclosuresIn } from '../../../core/reports/summary/caveats.js';
import { type Summary, summaryBase, summaryOf } from '../../../core/reports/summary/summary.js';
import type { Entry } from '../../../core/schema/events/table.js';
import { changedFiles } from '../../system/git/changed-files.js';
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
  const [files, touches] = await Promise.all([
    changedFiles(repo, summaryBase(state).commit, state.head.commit),
    touchesOf(repo, trieValues(state.landings)),
  ]);
  return summaryOf(state, disclosuresIn(entries), { files, touches });
}
