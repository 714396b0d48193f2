import { type RunReport, runReport } from './core/reports/views/report.js';
import { openJournalFile } from './effects/store/journal/file.js';
import { readLines, replayJournal } from './effects/store/journal/read.js';
import { withJournal } from './effects/store/runs/store.js';

export type { RunReport, TaskReport } from './core/reports/views/report.js';
export type { Hooks, PlanMeta } from './core/workflows/plans/api.js';

/** One line of a journal. docs/journal.md describes the types and their data. */
export interface JournalEvent {
  /** The format that the line was written in. `data` has today's shape, whatever this says. */
  readonly v: number;
  readonly seq: number;
  readonly at: string;
  readonly actor: string;
  readonly type: string;
  readonly data: Readonly<Record<string, unknown>>;
  readonly hash: string;
}

/** The events of an `events.jsonl`, each checked against the hash chain and its schema. Damage throws, with its line. */
export function* readJournal(path: string): Generator<JournalEvent> {
  const file = openJournalFile(path);
  try {
    yield* readLines(file);
  } finally {
    file.close();
  }
}

/** Folds an `events.jsonl` into what `alembic status --json` prints, up to the event `at` if that is given. */
export function foldJournal(path: string, options: { readonly at?: number } = {}): RunReport {
  return runReport(withJournal(path, (journal) => replayJournal(journal, options.at)));
}
