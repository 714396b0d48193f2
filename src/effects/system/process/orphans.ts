import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readIfPresent } from '../files.js';
import { ancestorsOf, hasProc, processIds, procLink, readProc, statusOf, variableOf } from './proc.js';
import { isWithin } from './within.js';

/** Every program of an effect inherits this variable, so it can be found even if it leaves its process group. */
export const MARKER = 'ALEMBIC_EFFECT';

const GROUPS_FILE = 'process-groups';

export function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended already.
  }
}

export function recordGroup(tempDir: string, pid: number): void {
  appendFileSync(join(tempDir, GROUPS_FILE), `${pid} ${Date.now()} ${statusOf(pid)?.startTick ?? ''}\n`);
}

/** Identifies the processes that come from one launch, or from any launch of an effect. */
export interface Origin {
  /** `tag/launch`, or `tag`. */
  readonly marker: string;
  readonly startTick?: number;
  readonly logFile?: string;
  /** The worktree that the launch had to itself. */
  readonly worktree?: string;
}

const isUnder = (marker: string, origin: Origin): boolean => `${marker}/`.startsWith(`${origin.marker}/`);

/** Servers such as nginx and Redis overwrite their environment, so they are known by their output or their folder. */
function isUnmarkedDaemon(pid: number, { startTick, logFile, worktree }: Origin): boolean {
  const status = statusOf(pid);
  if (!status || startTick === undefined || status.startTick < startTick || status.hasTerminal) return false;
  if (logFile && [1, 2].some((fd) => procLink(`${pid}/fd/${fd}`) === logFile)) return true;
  const isInWorktree = (id: number): boolean => !!worktree && isWithin(worktree, procLink(`${id}/cwd`) ?? '/');
  if (!isInWorktree(pid) || status.parent === process.pid) return false;
  // A person's editor or shell may be in the worktree too, but it is not an orphan.
  const adopters = ancestorsOf(process.pid);
  const isOrphan = status.parent === 1 || (adopters.includes(status.parent) && !statusOf(status.parent)?.hasTerminal);
  return isOrphan || isUnmarkedDaemon(status.parent, { marker: '', startTick, worktree });
}

export function comesFrom(pid: number, origin: Origin): boolean {
  const marker = variableOf(pid, MARKER);
  return marker === undefined ? isUnmarkedDaemon(pid, origin) : isUnder(marker, origin);
}

/** Without /proc, `ps` prints each process's environment after its command. */
function markedByPs(origin: Origin): number[] {
  const flag = process.platform === 'darwin' ? '-E' : '-e';
  const { stdout } = spawnSync('ps', ['-axww', flag, '-o', 'pid=,command='], { encoding: 'utf8', maxBuffer: 2 ** 28 });
  return (stdout ?? '').split('\n').flatMap((line) => {
    const marker = line.split(` ${MARKER}=`)[1]?.split(' ')[0];
    return marker !== undefined && isUnder(marker, origin) ? Number.parseInt(line, 10) : [];
  });
}

function kill(origin: Origin, candidates: readonly number[]): number[] {
  const found = hasProc() ? candidates.filter((pid) => comesFrom(pid, origin)) : markedByPs(origin);
  for (const pid of found) signalProcess(pid, 'SIGKILL');
  return found;
}

/** Process ids rise until they wrap, and within this time they cannot have wrapped all the way round. */
const BRIEF_MS = 1000;
const FEW_IDS = 32;
const KILL_ROUNDS = 50;

function startedSince(pid: number, elapsedMs: number): number[] {
  const lastId = Number(readProc('loadavg')?.split(' ').at(-1));
  if (elapsedMs >= BRIEF_MS || !(lastId >= pid)) return processIds();
  const since =
    lastId - pid <= FEW_IDS ? Array.from({ length: lastId - pid }, (_, place) => pid + 1 + place) : processIds();
  // Most of them are our own children. A daemon is not, unless we are a container's first process and so adopt it.
  const mayBeDaemon = (parent: number | undefined): boolean =>
    parent !== undefined && (parent !== process.pid || parent === 1);
  return since.filter((id) => id > pid && mayBeDaemon(statusOf(id)?.parent));
}

/** Ends the daemons that a program left, and waits until they have released their ports. */
export async function endDaemons(origin: Origin, pid: number, elapsedMs: number): Promise<void> {
  for (let round = 0; round < KILL_ROUNDS; round++) {
    // One may have forked again while it was being found.
    if (kill(origin, startedSince(pid, elapsedMs)).length === 0) return;
    await sleep(20);
  }
}

/** Ends the programs of an effect whose driver died. */
export function endOrphans(tempDir: string, tag: string): void {
  const bootedAt = Date.now() - uptime() * 1000;
  for (const line of readIfPresent(join(tempDir, GROUPS_FILE))?.split('\n') ?? []) {
    const [pid, startedAt, tick] = line.split(' ').map(Number);
    const leaderTick = statusOf(pid ?? 0)?.startTick;
    const isOurs = pid && pid > 1 && Number(startedAt) > bootedAt && (leaderTick === undefined || leaderTick === tick);
    if (isOurs) signalProcess(-pid, 'SIGKILL');
  }
  kill({ marker: tag }, processIds());
}
