import { closeSync, constants, fstatSync, openSync, writeSync } from 'node:fs';
import type { JournalFile } from '../journal/file.js';

const NEWLINE = 0x0a;

/**
 * Keeps a copy of a journal up to date. The function returned is told how many more lines are committed. Bytes go to
 * the offset that they have in the journal, so several processes may mirror it at once.
 */
export function mirrorOf(journal: Pick<JournalFile, 'read' | 'size'>, copy: string): (lines: number) => void {
  let end = 0;
  return (lines) => {
    const start = end;
    const added = journal.read(start, journal.size() - start);
    for (let line = 0; line < lines; line++) end = start + added.indexOf(NEWLINE, end - start) + 1;

    const handle = openSync(copy, constants.O_WRONLY | constants.O_CREAT);
    try {
      // Another process may have replaced the copy by a shorter one.
      const from = Math.min(start, fstatSync(handle).size);
      writeSync(handle, journal.read(from, end - from), 0, end - from, from);
    } finally {
      closeSync(handle);
    }
  };
}
