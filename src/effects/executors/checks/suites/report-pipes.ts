import { spawnSync } from 'node:child_process';
import { closeSync, constants, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const POLL_MS = 10;

export interface ReportPipes {
  /** A path that keeps all that is written to it, where a plain file would keep only the last call's report. */
  open(name: string): string;
  /** Leaves a plain file in the place of each pipe. */
  close(): void;
}

function collect(path: string): () => void {
  // Open for writing too, so that the pipe does not end between two writers.
  const descriptor = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  const chunks: Buffer[] = [];
  const buffer = Buffer.alloc(1 << 16);
  function drain(): void {
    try {
      for (let size = readSync(descriptor, buffer); size > 0; size = readSync(descriptor, buffer))
        chunks.push(Buffer.from(buffer.subarray(0, size)));
    } catch {
      // It is empty for now.
    }
  }
  const timer = setInterval(drain, POLL_MS);
  return () => {
    clearInterval(timer);
    drain();
    closeSync(descriptor);
    rmSync(path, { force: true });
    writeFileSync(path, Buffer.concat(chunks));
  };
}

export function reportPipes(folder: string): ReportPipes {
  const closers: (() => void)[] = [];
  return {
    open(name) {
      const path = join(folder, name);
      // Where no pipe can be made, the runner writes a plain file.
      if (spawnSync('mkfifo', [path]).status === 0) closers.push(collect(path));
      return path;
    },
    close() {
      for (const close of closers.splice(0)) close();
    },
  };
}
