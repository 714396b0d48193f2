// What Linux says about other processes. Each answer is absent if the process has ended or is another user's.
import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';

function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const hasProc = (): boolean => existsSync('/proc/self');

export const readProc = (path: string): string | undefined =>
  existsSync(`/proc/${path}`) ? ifReadable(() => readFileSync(`/proc/${path}`, 'latin1')) : undefined;

export const procLink = (path: string): string | undefined => ifReadable(() => readlinkSync(`/proc/${path}`));

export const processIds = (): number[] => (ifReadable(() => readdirSync('/proc')) ?? []).map(Number).filter(Boolean);

export function filesOpenIn(pid: number): string[] {
  const descriptors = ifReadable(() => readdirSync(`/proc/${pid}/fd`)) ?? [];
  return descriptors.flatMap((fd) => procLink(`${pid}/fd/${fd}`) ?? []);
}

export interface ProcessStatus {
  readonly parent: number;
  readonly hasTerminal: boolean;
  /** Distinguishes a process from a later one with the same id. */
  readonly startTick: number;
}

export function statusOf(pid: number): ProcessStatus | undefined {
  const fields = readProc(`${pid}/stat`)?.split(') ').at(-1)?.split(' ');
  return fields && { parent: Number(fields[1]), hasTerminal: fields[4] !== '0', startTick: Number(fields[19]) };
}

export function variableOf(pid: number, name: string): string | undefined {
  const entries = readProc(`${pid}/environ`)?.split('\0');
  return entries?.find((entry) => entry.startsWith(`${name}=`))?.slice(name.length + 1);
}

/** The process's parent, its parent's parent, and so on. */
export function ancestorsOf(pid: number): number[] {
  const parent = statusOf(pid)?.parent;
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}
