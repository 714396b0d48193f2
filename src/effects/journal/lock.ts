import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { tryLock, waitForLock } from 'fs-native-extensions';

// Kernel locks: the holder's death frees them, so none is ever stale and none is stolen from a paused holder.

export type Unlock = () => void;

function openLockFile(path: string): number {
  mkdirSync(dirname(path), { recursive: true });
  return openSync(path, 'a');
}

export function lockIfFree(path: string): Unlock | undefined {
  const fd = openLockFile(path);
  if (tryLock(fd)) return () => closeSync(fd);
  closeSync(fd);
  return undefined;
}

export async function withLock<T>(path: string, action: () => Promise<T>): Promise<T> {
  const fd = openLockFile(path);
  try {
    if (!tryLock(fd)) await waitForLock(fd);
    return await action();
  } finally {
    closeSync(fd);
  }
}

/** Writes nothing, so it works on a read-only folder. */
export function isLocked(path: string): boolean {
  if (!existsSync(path)) return false;
  const fd = openSync(path, 'r');
  try {
    return !tryLock(fd, { shared: true });
  } finally {
    closeSync(fd);
  }
}
