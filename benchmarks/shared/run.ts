import { appendFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import type { LimitFunction } from 'p-limit';
import { recordedExaminer } from './examiner-calls.js';
import type { Workspace } from './workspace.js';

/** A benchmark runs as a bundle, which is also two folders below the root. */
export const ROOT = join(import.meta.dirname, '../..');
const EXAMINER_SECONDS = 3000;

export interface Bench {
  readonly cli: string;
  /** Empty for none. */
  readonly examiner: readonly string[];
  readonly cpu: LimitFunction;
  /** Turns test selection off. */
  readonly wholeSuite?: boolean;
}

export interface Ended {
  readonly exitCode?: number;
  readonly stdout: string;
  readonly all: string;
}

export function findCli(path = join(ROOT, 'dist/bin/alembic.cjs')): string {
  if (!existsSync(path)) throw new Error(`${resolve(path)} does not exist\nhint: npm run build`);
  return resolve(path);
}

/** Starts a new file, and returns what adds a row to it. */
export function openRows(path: string): (row: object) => void {
  if (existsSync(path)) throw new Error(`${path} exists\nhint: name a new file, so that no score is lost`);
  writeFileSync(path, '');
  return (row) => appendFileSync(path, `${JSON.stringify(row)}\n`);
}

/** The keys of a config under which `builder` has one attempt at each task, with verification on and mutation off. */
export function judgingConfig(
  { examiner, wholeSuite }: Bench,
  { root }: Workspace,
  builder: readonly string[],
): object {
  const hasExaminer = examiner.length > 0;
  const limits = { timeoutSeconds: EXAMINER_SECONDS, idleSeconds: EXAMINER_SECONDS };
  return {
    agents: {
      default: { command: builder },
      ...(hasExaminer && { examiner: { command: recordedExaminer(root, examiner), ...limits } }),
    },
    verification: {
      enabled: true,
      mutation: { enabled: false },
      testSelection: !wholeSuite,
      loop: { maxAttempts: 1 },
      ...(hasExaminer && { examiner: { agent: 'examiner' } }),
    },
  };
}

/** Runs the CLI in the project, and adds what it printed to the workspace's `output.log`. */
export async function alembic({ cli }: Bench, { root, options }: Workspace, args: readonly string[]): Promise<Ended> {
  const ended = await execa(process.execPath, [cli, ...args], { ...options, all: true, reject: false });
  appendFileSync(join(root, 'output.log'), `${ended.all}\n`);
  return ended;
}

/** The folder of the project's one run, or else the workspace's. */
export function runFolder({ root, project }: Workspace): string {
  const runs = join(project, '.alembic/runs');
  const [run] = existsSync(runs) ? readdirSync(runs) : [];
  return run ? join(runs, run) : root;
}
