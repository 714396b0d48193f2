import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

// Kernel locks: the holder's death frees them, so none is ever stale and none is stolen from a paused holder.

const load = createRequire(import.meta.url);

/** Loaded on first use, so that read-only commands never load it. */
export const kernel = (): typeof import('fs-native-extensions') => load('fs-native-extensions');

export type Unlock = () => void;

function openLockFile(path: string): number {
  mkdirSync(dirname(path), { recursive: true });
  return openSync(path, 'a');
}

export function lockIfFree(path: string): Unlock | undefined {
  const fd = openLockFile(path);
  if (kernel().tryLock(fd)) return () => closeSync(fd);
  closeSync(fd);
  return undefined;
}

export async function withLock<T>(path: string, action: () => Promise<T>): Promise<T> {
  const fd = openLockFile(path);
  try {
    if (!kernel().tryLock(fd)) await kernel().waitForLock(fd);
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
    return !kernel().tryLock(fd, { shared: true });
  } finally {
    closeSync(fd);
  }
}
