import {
  closeSync,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  openSync,
  readSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { kernel } from '../../system/lock.js';
import { Refused } from '../../system/refused.js';

/** The bytes of a journal. The simulator has its own implementation. */
export interface JournalBytes {
  /** For messages. */
  readonly name: string;
  /** Fewer bytes than asked for means the end. */
  read(offset: number, length: number): Buffer;
}

export interface JournalFile extends JournalBytes {
  size(): number;
  /** Runs `action` while no other process can. It is synchronous, so the lock is never held across a gate. */
  locked<T>(action: () => T): Promise<T>;
  /** On disk when it returns. Needs the lock. */
  append(bytes: Buffer): void;
  /** Moves what lies from `offset` on into a file of its own. Needs the lock. */
  setAside(offset: number): void;
  close(): void;
}

export function bytesInMemory(name: string, bytes: Buffer): JournalBytes {
  return { name, read: (offset, length) => bytes.subarray(offset, offset + length) };
}

/** It is opened for writing only when it is first locked, so a reader needs no right to write. */
export function openJournalFile(path: string): JournalFile {
  const reader = openSync(path, 'r');
  let writer: number | undefined;
  const writable = (): number => {
    writer ??= openSync(path, 'a');
    return writer;
  };
  const size = (): number => fstatSync(reader).size;
  const read = (offset: number, length: number): Buffer => {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, size() - offset)));
    return buffer.subarray(0, buffer.length > 0 ? readSync(reader, buffer, 0, buffer.length, offset) : 0);
  };

  return {
    name: path,
    read,
    size,
    async locked(action) {
      // If the file was deleted or replaced, acknowledged events would go to a file that nobody can read.
      if (statSync(path, { throwIfNoEntry: false })?.ino !== fstatSync(reader).ino) {
        throw new Refused(
          'environment',
          `${path} was deleted, moved or replaced while in use`,
          'resume the run: from its new place if it was moved, and after `git clean -x` it comes back by itself',
        );
      }
      const { tryLock, waitForLock, unlock } = kernel();
      const fd = writable();
      if (!tryLock(fd)) await waitForLock(fd);
      try {
        return action();
      } finally {
        unlock(fd);
      }
    },
    append(bytes) {
      writeFileSync(writable(), bytes);
      fdatasyncSync(writable());
    },
    setAside(offset) {
      writeFileSync(`${path}.torn-${offset}-${Date.now()}`, read(offset, size()), { flush: true });
      ftruncateSync(writable(), offset);
    },
    close() {
      closeSync(reader);
      if (writer !== undefined) closeSync(writer);
    },
  };
}
