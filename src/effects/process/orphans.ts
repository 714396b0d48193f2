import { appendFileSync, existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { readIfPresent } from '../files.js';

/** Every program of an effect inherits this, which finds even one that left its process group. */
export const MARKER = 'ALEMBIC_EFFECT';

const GROUPS_FILE = 'process-groups';

function fromProc<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined; // It has ended, is another user's, or this is not Linux.
  }
}

const readProc = (pid: string | number, file: string): string | undefined =>
  fromProc(() => readFileSync(`/proc/${pid}/${file}`, 'latin1'));

export function filesOpenIn(pid: number): string[] {
  const descriptors = fromProc(() => readdirSync(`/proc/${pid}/fd`)) ?? [];
  return descriptors.flatMap((fd) => fromProc(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? []);
}

/** Tells a process from a later one with the same id. */
function startTick(pid: number): string | undefined {
  return readProc(pid, 'stat')?.split(') ').at(-1)?.split(' ')[19];
}

export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

export function recordGroup(tempDir: string, pid: number): void {
  appendFileSync(join(tempDir, GROUPS_FILE), `${pid} ${Date.now()} ${startTick(pid) ?? ''}\n`);
}

/** Ends what carries the marker of one launch (`tag/3`), or of any launch of an effect (`tag`). */
export function endMarked(marker: string): void {
  if (!existsSync('/proc/self')) return;
  const exact = `${MARKER}=${marker}\0`;
  const below = `${MARKER}=${marker}/`;
  for (const pid of readdirSync('/proc')) {
    const environment = /^\d+$/.test(pid) ? readProc(pid, 'environ') : undefined;
    if (environment?.includes(exact) || environment?.includes(below)) signalProcess(Number(pid), 'SIGKILL');
  }
}

/** Ends the programs of an effect whose driver died. */
export function endOrphans(tempDir: string, tag: string): void {
  const bootedAt = Date.now() - uptime() * 1000;
  for (const line of readIfPresent(join(tempDir, GROUPS_FILE))?.split('\n') ?? []) {
    const [pid, startedAt, tick] = line.split(' ');
    const leaderTick = startTick(Number(pid));
    const isOurs = Number(pid) > 1 && Number(startedAt) > bootedAt && (leaderTick === undefined || leaderTick === tick);
    if (isOurs) signalProcess(-Number(pid), 'SIGKILL');
  }
  endMarked(tag);
}
