import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

export const ROOT = join(import.meta.dirname, '../..');
export const CLI = join(ROOT, 'dist/bin/alembic.cjs');

/** One line of the table. `ratio` is held against `atMost` or `atLeast`. */
export interface Row {
  readonly work: string;
  readonly ours: string;
  readonly against: string;
  readonly ratio: number;
  readonly atMost?: number;
  readonly atLeast?: number;
}

/** A benchmark gets an empty folder, which is removed afterwards. */
export type Benchmark = (scratch: string) => Promise<Row[]> | Row[];

export interface Place {
  readonly cwd: string;
  readonly env?: NodeJS.ProcessEnv;
}

export interface Timing {
  readonly seconds: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Wall time from the start of a process to its end. A failure throws, so that no figure comes from a broken run. */
export function timed([file = '', ...args]: readonly string[], { cwd, env }: Place): Timing {
  // The certificates would add the same 60 ms to every Node process, and flatter every ratio.
  const options = { cwd, env: { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...env }, maxBuffer: 2 ** 30 };
  const startedAt = performance.now();
  const { status, stdout, stderr, error } = spawnSync(file, args, { ...options, encoding: 'utf8' });
  const seconds = (performance.now() - startedAt) / 1000;
  if (status !== 0) throw error ?? new Error(`${file} ${args.join(' ')} ended with ${status}:\n${stdout}${stderr}`);
  return { seconds, stdout, stderr };
}

export const alembic = (place: Place, ...args: string[]): Timing => timed([process.execPath, CLI, ...args], place);

/** User and system time of a process, and of all that it started and waited for. */
export function cpuSeconds(argv: readonly string[], place: Place): number {
  const { stderr } = timed(['bash', '-c', 'TIMEFORMAT="%U %S"; time "$@"', 'bash', ...argv], place);
  const [user = 0, system = 0] = stderr.trim().split(/\s+/).slice(-2).map(Number);
  return user + system;
}

const PRINT_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

export function peakMegabytes(place: Place, ...args: string[]): number {
  const { stderr } = timed([process.execPath, '--import', PRINT_PEAK, CLI, ...args], place);
  const kibibytes = Number(stderr.trim().split('\n').at(-1));
  return (kibibytes * 1024) / 1e6;
}

/** The median of each measure. They take turns, so that a slow minute of the machine falls on all alike. */
export function medians<K extends string>(rounds: number, measures: Record<K, () => number>): Record<K, number> {
  const samples = (Object.keys(measures) as K[]).map((name) => ({ name, values: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { name, values } of samples) values.push(measures[name]());
  }
  const middle = samples.map(({ name, values }) => [name, values.sort((a, b) => a - b)[Math.floor(rounds / 2)]]);
  return Object.fromEntries(middle);
}

export const showTime = (seconds: number): string =>
  seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(seconds < 10 ? 2 : 1)} s`;

export const showCount = (count: number): string => Math.round(count).toLocaleString('en');

export function memoryRow(work: string, megabytes: number, limit: number): Row {
  return { work, ours: `${Math.round(megabytes)} MB`, against: `${limit} MB`, ratio: megabytes / limit, atMost: 1 };
}

export function tenfoldRow(what: string, count: number, small: number, large: number): Row {
  return {
    work: `Ten times the ${what}`,
    ours: `${showTime(large)} for ${showCount(count)}`,
    against: `${showTime(small)} for ${showCount(count / 10)}`,
    ratio: large / small,
    atMost: 12,
  };
}
