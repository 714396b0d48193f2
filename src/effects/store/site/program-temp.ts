// The `TMPDIR` of a trial's programs. With a shared one, a test could pass on what an agent or an earlier run left there.
import { hash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { errorCode, removeTree } from '../../system/files.js';

/** It is not in the effect's own folder, because the path of a socket may have only about 100 bytes. */
const pathFor = (tempDir: string): string => join(tmpdir(), `alembic-${hash('sha256', tempDir).slice(0, 8)}`);

function remake(path: string): string {
  removeTree(path);
  mkdirSync(path, { mode: 0o700 });
  return path;
}

/** Makes or empties the folder of the effect that has `tempDir`, and returns it. */
export function emptyProgramTemp(tempDir: string): string {
  try {
    return remake(pathFor(tempDir));
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    // The system's temporary folder is missing or read-only.
    return remake(join(tempDir, 'tmp'));
  }
}

export function removeProgramTemp(tempDir: string): void {
  if (existsSync(pathFor(tempDir))) removeTree(pathFor(tempDir));
}
