import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { listSome } from '../../../core/base/text.js';
import type { EventData } from '../../../core/schema/events/table.js';
import type { State } from '../../../core/state/model/state.js';
import { syncFolder, writeDurably } from '../../system/files.js';
import { Refused } from '../../system/refused.js';
import { type Blobs, openBlobs } from '../journal/blobs.js';
import { type JournalBytes, openJournalFile } from '../journal/file.js';
import { decodeLine, START } from '../journal/line.js';
import { replayJournal } from '../journal/read.js';
import { ensureStateDir, runDirOf } from '../project/layout.js';
import { type Project, stateDirOf } from '../project/project.js';
import { backedUp } from './backup.js';
import { JOURNAL_FILE, openRunAt, type Run } from './run.js';

export { ensureStateDir, runDirOf };

/** Where a run is put together before it appears. */
export const draftsDirOf = (root: string): string => join(stateDirOf(root), 'tmp');

/** It sorts by time: 20261225-175341-123af. */
export function newRunId(at: number): string {
  const [, day, time, ms] = /^(\d+)T(\d+)\.(\d+)/.exec(new Date(at).toISOString().replace(/[-:]/g, '')) ?? [];
  return `${day}-${time}-${ms}${randomBytes(1).toString('hex')}`;
}

/** Oldest first. */
export function listRunIds(root: string): string[] {
  const folder = join(stateDirOf(root), 'runs');
  const ids = existsSync(folder) ? readdirSync(folder) : [];
  return ids.filter((id) => existsSync(join(folder, id, JOURNAL_FILE))).sort();
}

/** From a whole id, a unique prefix, or `latest`. */
export function resolveRunId(root: string, given = 'latest'): string {
  // An empty id, as from an unset shell variable, would be a prefix of every id.
  if (given === '') throw new Refused('bad-input', 'the run id is empty', 'give an id, or `latest`');
  const ids = listRunIds(root);
  if (ids.length === 0) {
    throw new Refused(
      'bad-input',
      `there are no runs in ${root}`,
      'start one with `alembic run` or `alembic execute --next`',
    );
  }
  const matches =
    given === 'latest' ? ids.slice(-1) : ids.includes(given) ? [given] : ids.filter((id) => id.startsWith(given));
  const [id] = matches;
  if (id === undefined) throw new Refused('bad-input', `there is no run "${given}"`, '`alembic runs` lists them');
  if (matches.length > 1)
    throw new Refused('bad-input', `"${given}" could be ${listSome(matches)}`, 'give more of the id');
  return id;
}

export function openRun(project: Project, given?: string): Run {
  return backedUp(openRunAt(project, runDirOf(project.root, resolveRunId(project.root, given))));
}

export function withJournal<T>(path: string, read: (journal: JournalBytes) => T): T {
  const file = openJournalFile(path);
  try {
    return read(file);
  } finally {
    file.close();
  }
}

export function readRun(root: string, id: string, at?: number): State {
  return withJournal(join(runDirOf(root, id), JOURNAL_FILE), (journal) => replayJournal(journal, at));
}

const FIRST_LINE_BYTES = 1024 * 1024;

/** A run's first event, without the cost of reading the rest. */
export function readStart(root: string, id: string): EventData<'run.started'> {
  return withJournal(join(runDirOf(root, id), JOURNAL_FILE), (journal) => {
    const chunk = journal.read(0, FIRST_LINE_BYTES);
    const end = chunk.indexOf('\n');
    const line = end === -1 ? undefined : decodeLine(chunk.subarray(0, end), START, journal.name);
    return line?.type === 'run.started' ? line.data : replayJournal(journal, 1);
  });
}

/** The latest run that is not a `check` or a `forge`. */
export function latestWithTasks(root: string): string | undefined {
  return listRunIds(root).findLast((id) => !['check', 'forge'].includes(readStart(root, id).kind));
}

/** The run appears whole or not at all. */
export async function saveRun(
  project: Project,
  id: string,
  journal: string | Uint8Array,
  fill: (blobs: Blobs) => Promise<void>,
): Promise<Run> {
  ensureStateDir(project.root);
  const draft = join(draftsDirOf(project.root), id);
  const dir = runDirOf(project.root, id);
  await fill(openBlobs(join(draft, 'blobs')));
  await writeDurably(join(draft, JOURNAL_FILE), journal);
  mkdirSync(dirname(dir), { recursive: true });
  renameSync(draft, dir);
  await syncFolder(dirname(dir));
  return backedUp(openRunAt(project, dir));
}
