import { randomUUID } from 'node:crypto';
import {
  chmodSync,
  closeSync,
  existsSync,
  fstatSync,
  fsync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';

const siblingOf = (path: string): string => join(dirname(path), `.${basename(path)}.${randomUUID()}.tmp`);

const flush = promisify(fsync);

export async function syncFolder(folder: string): Promise<void> {
  const handle = openSync(folder, 'r');
  await flush(handle).finally(() => closeSync(handle));
}

/** The file is whole or absent after a crash, and on disk when this resolves. Only the waits for the disk are async. */
export async function writeDurably(
  path: string,
  content: string | Uint8Array | AsyncIterable<Uint8Array>,
): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = siblingOf(path);
  const handle = openSync(temporary, 'w');
  try {
    const chunks = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
    for await (const chunk of chunks) writeFileSync(handle, chunk);
    await flush(handle);
    renameSync(temporary, path);
  } catch (error) {
    removeFile(temporary);
    throw error;
  } finally {
    closeSync(handle);
  }
  await syncFolder(dirname(path));
}

/** It need not exist. */
export function removeFile(path: string): void {
  try {
    if (lstatSync(path, { throwIfNoEntry: false })) unlinkSync(path);
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
  }
}

/** A reader never sees half of it. Without `flush`, a power cut may lose it. */
export function replaceFile(path: string, content: string | Uint8Array, { flush = false } = {}): void {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = siblingOf(path);
  try {
    writeFileSync(temporary, content, { flush });
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
  if (flush) syncFolderNow(dirname(path));
}

function syncFolderNow(folder: string): void {
  const handle = openSync(folder, 'r');
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

/** Also removes read-only folders, such as those of Go's module cache. */
export function removeTree(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })) return;
  const options = { recursive: true, force: true, maxRetries: 3 };
  try {
    rmSync(path, options);
  } catch {
    unlockFolders(path);
    rmSync(path, options);
  }
}

function unlockFolders(path: string): void {
  if (!lstatSync(path).isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of readdirSync(path)) unlockFolders(join(path, name));
}

export async function withTempFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'alembic-')));
  try {
    return await use(folder);
  } finally {
    removeTree(folder);
  }
}

/** The paths in a folder, which need not exist. */
export function pathsIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function readIfPresent(path: string): string | undefined {
  try {
    // Asking first is several times quicker than an exception.
    return statSync(path, { throwIfNoEntry: false }) && readFileSync(path, 'utf8');
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Reads a JSON file that the engine wrote for itself. One that a crash truncated counts as absent. */
export function readJsonIfValid(path: string): unknown {
  try {
    return JSON.parse(readIfPresent(path) ?? 'null') ?? undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export async function readEnd(path: string, maxBytes: number): Promise<string> {
  const handle = openSync(path, 'r');
  try {
    const { size } = fstatSync(handle);
    const buffer = Buffer.alloc(Math.min(size, maxBytes));
    readSync(handle, buffer, 0, buffer.length, size - buffer.length);
    return buffer.toString();
  } finally {
    closeSync(handle);
  }
}
