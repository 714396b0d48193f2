// `git clean -x` deletes `.alembic/`. So each run's journal and blobs have a second name, a hard link under the git
// directory, which takes no space and sees every append. Where no link can be made, they are copied.
import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { BlobId } from '../../../core/base/primitives.js';
import { errorCode, pathsIn, removeTree, replaceFile } from '../../system/files.js';
import { openJournalFile } from '../journal/file.js';
import { backupDirOf, ensureStateDir, runDirOf } from '../project/layout.js';
import { stateDirOf } from '../project/project.js';
import { mirrorOf } from './mirror.js';
import { JOURNAL_FILE, type Run } from './run.js';

/** While this is there, `.alembic/` was not wiped, and so a run that is missing from it was deleted on purpose. */
const markerOf = (root: string): string => join(stateDirOf(root), 'backed-up');

/** A disk that is read-only or full must not stop a command. */
function withBackups(root: string, action: (backups: string) => void): void {
  try {
    const backups = backupDirOf(root);
    if (backups) action(backups);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
  }
}

function link(file: string, folder: string): void {
  const target = join(folder, basename(file));
  if (existsSync(target)) return;
  mkdirSync(folder, { recursive: true });
  try {
    linkSync(file, target);
  } catch {
    // The folder is on another disk, or the disk has no hard links.
    if (!existsSync(target)) replaceFile(target, readFileSync(file));
  }
}

/** The journal is linked last, since it is what makes the run visible. */
function linkRecord(from: string, to: string): void {
  const blobs = pathsIn(join(from, 'blobs')).filter((path) => !basename(path).startsWith('.'));
  for (const blob of blobs) link(blob, join(to, 'blobs'));
  link(join(from, JOURNAL_FILE), to);
}

function journalInodeIn(dir: string): string | undefined {
  const found = statSync(join(dir, JOURNAL_FILE), { throwIfNoEntry: false });
  return found && `${found.dev}:${found.ino}`;
}

/** Also repairs the hard links that copying the project has broken. */
function backUp(root: string, backups: string, id: string): void {
  const [dir, backup] = [runDirOf(root, id), join(backups, id)];
  const inode = journalInodeIn(dir);
  if (inode === undefined || inode === journalInodeIn(backup)) return;
  rmSync(join(backup, JOURNAL_FILE), { force: true });
  linkRecord(dir, backup);
}

function restoreIfWiped(root: string, backups: string): void {
  if (existsSync(markerOf(root))) return;
  const saved = pathsIn(backups).filter((backup) => journalInodeIn(backup) !== undefined);
  if (saved.length === 0) return;
  ensureStateDir(root);
  for (const backup of saved) linkRecord(backup, runDirOf(root, basename(backup)));
  replaceFile(markerOf(root), '');
}

/** Restores the runs if `.alembic/` was wiped. Otherwise deletes the backups of runs whose folders were deleted. */
export function reconcileBackups(root: string): void {
  withBackups(root, (backups) => {
    restoreIfWiped(root, backups);
    for (const backup of pathsIn(backups)) {
      if (!existsSync(runDirOf(root, basename(backup))) && existsSync(markerOf(root))) removeTree(backup);
    }
  });
}

/** A copy, unlike a link, must be updated after each append. */
function mirrorJournal(run: Run, backup: string): void {
  const journal = openJournalFile(join(run.dir, JOURNAL_FILE));
  const mirror = mirrorOf(journal, join(backup, JOURNAL_FILE));
  const { close } = run;
  run.close = () => {
    journal.close();
    close();
  };
  mirror(run.state.last.seq);
  run.subscribe((entries) => withBackups(run.project.root, () => mirror(entries.length)));
}

/** Backs a run up, and from now on each blob that it stores. */
export function backedUp(run: Run): Run {
  const { blobs, dir, project } = run;
  withBackups(project.root, (backups) => {
    // The first time, the runs of earlier releases are backed up too.
    const dirs = existsSync(markerOf(project.root)) ? [dir] : pathsIn(dirname(dir));
    for (const each of dirs) backUp(project.root, backups, basename(each));
    restoreIfWiped(project.root, backups);
    const backup = join(backups, basename(dir));
    if (journalInodeIn(dir) !== journalInodeIn(backup)) mirrorJournal(run, backup);
    const linked = (id: BlobId): BlobId => {
      withBackups(project.root, () => link(blobs.path(id), join(backup, 'blobs')));
      return id;
    };
    const { put, putFiles } = blobs;
    blobs.put = (...args) => put(...args).then(linked);
    blobs.putFiles = (...args) => putFiles(...args).then(linked);
  });
  return run;
}
