// Which TCP ports the programs of effects listen on, as Linux shows it.
import { comesFrom, MARKER, type Origin } from './orphans.js';
import { ancestorsOf, filesOpenIn, processIds, readProc, variableOf } from './proc.js';

export interface Holder {
  readonly port: number;
  /** The effect whose program holds it. */
  readonly tag: string;
}

const POLL_MS = 25;
/**
 * Reading a socket table takes milliseconds, so it is read only when the socket count changes and once in this many
 * polls.
 */
const READ_EVERY = 10;
const LISTEN = '0A';

export const canSeeListeners = (): boolean => readProc('net/sockstat') !== undefined;

/** The range from which the kernel picks a port for a program that asks for any. */
export function ephemeralPorts(): (port: number) => boolean {
  const range = readProc('sys/net/ipv4/ip_local_port_range')?.trim().split(/\s+/).map(Number);
  const [low = 32768, high = 60999] = range ?? [];
  return (port) => port >= low && port <= high;
}

/** Ports, keyed by the socket's name in /proc/<pid>/fd. */
function listeningPorts(): Map<string, number> {
  const rows = ['net/tcp', 'net/tcp6'].flatMap((table) => readProc(table)?.split('\n') ?? []);
  const ports = new Map<string, number>();
  for (const row of rows.filter((line) => line.includes(` ${LISTEN} `))) {
    const [, address = '', , state, , , , , , inode] = row.trim().split(/\s+/);
    if (state === LISTEN) ports.set(`socket:[${inode}]`, Number.parseInt(address.slice(-4), 16));
  }
  return ports;
}

function socketCounts(): string {
  return ['net/sockstat', 'net/sockstat6'].map((file) => /TCP6?: inuse \d+/.exec(readProc(file) ?? '')).join();
}

// The sockets are the machine's, so one poll serves all the effects of this process.
const launches = new Set<Origin>();
const watchers = new Set<(holder: Holder) => void>();
let holders = new Map<string, Holder | undefined>();
let timer: NodeJS.Timeout | undefined;

/** Lets a daemon that has lost its environment be traced to this launch, until the returned function is called. */
export function noteLaunch(origin: Origin): () => void {
  launches.add(origin);
  return () => launches.delete(origin);
}

function tagOf(pid: number): string | undefined {
  const marker = variableOf(pid, MARKER);
  if (marker !== undefined) return marker.split('/')[0];
  const family = [pid, ...ancestorsOf(pid)];
  return [...launches].find((origin) => family.some((id) => comesFrom(id, origin)))?.marker.split('/')[0];
}

function look(): void {
  const ports = listeningPorts();
  const unknown = new Set([...ports.keys()].filter((socket) => !holders.has(socket)));
  holders = new Map([...ports.keys()].map((socket) => [socket, holders.get(socket)]));
  // The newest first, since a new socket is most often a new program's.
  for (const pid of unknown.size > 0 ? processIds().reverse() : []) {
    for (const socket of filesOpenIn(pid).filter((file) => unknown.has(file))) {
      const tag = tagOf(pid);
      holders.set(socket, tag === undefined ? undefined : { port: ports.get(socket) ?? 0, tag });
      unknown.delete(socket);
    }
    if (unknown.size === 0) break;
  }
}

function poll(): NodeJS.Timeout {
  let counts = socketCounts();
  let ticks = 0;
  return setInterval(() => {
    const before = counts;
    counts = socketCounts();
    if (counts !== before || ++ticks % READ_EVERY === 0) look();
    for (const holder of holders.values()) {
      if (holder) for (const see of watchers) see(holder);
    }
  }, POLL_MS).unref();
}

/** While `work` runs, polls the ports that effects' programs listen on, and passes each to `see`. */
export async function watchListeners<T>(work: () => Promise<T>, see: (holder: Holder) => void): Promise<T> {
  watchers.add(see);
  timer ??= poll();
  try {
    return await work();
  } finally {
    watchers.delete(see);
    if (watchers.size === 0) {
      clearInterval(timer);
      timer = undefined;
    }
  }
}
