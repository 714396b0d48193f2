import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { pathsIn } from '../../../system/files.js';
import type { Turn } from './adapter.js';

const CHUNK_BYTES = 1024 * 1024;

/** Sessions lie in year/month/day folders. The newest are searched first. */
function findSession(folder: string, id: string, depth = 3): string | undefined {
  for (const path of pathsIn(folder).sort().reverse()) {
    if (depth === 0 && path.endsWith(`${id}.jsonl`)) return path;
    const found = depth > 0 && /\/\d+$/.test(path) ? findSession(path, id, depth - 1) : undefined;
    if (found) return found;
  }
  return undefined;
}

/**
 * Codex prints its usage only at the end of a turn, but logs it after every request in its session file.
 * Each call of the result gives the token counts that are new there.
 */
export function followCodexSession({ env = {} }: Turn): (id: string) => unknown[] {
  const home = env.CODEX_HOME || (env.HOME && join(env.HOME, '.codex'));
  let path: string | undefined;
  let offset = 0;
  let unfinished = '';

  function newText(file: string): string {
    const fd = openSync(file, 'r');
    try {
      const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      let text = '';
      for (let size = -1; size !== 0; offset += size) {
        size = readSync(fd, buffer, 0, CHUNK_BYTES, offset);
        text += buffer.toString('latin1', 0, size);
      }
      return text;
    } finally {
      closeSync(fd);
    }
  }

  return (id) => {
    try {
      path ??= home ? findSession(join(home, 'sessions'), id) : undefined;
      if (path === undefined) return [];
      const lines = (unfinished + newText(path)).split('\n');
      unfinished = lines.pop() ?? '';
      // Each count is a running total, so only the last is needed.
      const last = lines.findLast((line) => line.includes('"type":"token_count","info":{'));
      return last === undefined ? [] : [JSON.parse(last).payload];
    } catch {
      return []; // The file is Codex's own. Without it, the count comes at the end of the turn.
    }
  };
}
