import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Reading } from '../../../../../core/analysis/suites/report.js';
import type { Toolchain } from '../../../../../core/schema/values/toolchain.js';
import { readIfPresent } from '../../../../system/files.js';

/** One run of the test command. */
export interface SuiteRun {
  readonly toolchain: Toolchain;
  /** The command, with the text of the scripts that it runs. */
  readonly command: string;
  /** That and all else that it may run, such as the scripts of workspace packages. */
  readonly scripts: string;
  readonly dir: string;
  /** The files of the tree. */
  readonly files: readonly string[];
  /** The one test file to run, as far as the runner can select. */
  readonly focus?: string;
  /** The test files that matter, where the others have been removed. A package with none need not start its runner. */
  readonly selected?: readonly string[];
  /** A limit for its tests, for a runner that keeps their time apart from the compiler's. */
  readonly testSeconds?: number;
  /** The project's Node is too old to take a reporter, and would refuse to start with one in its options. */
  readonly refusesReporter?: boolean;
  /** An empty folder outside the project, for reports. */
  readonly folder: string;
  /** A path in it that keeps the report of every call in the command. */
  pipe(name: string): string;
}

export interface Invocation {
  readonly argv: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly searchFirst?: Readonly<Record<string, string>>;
}

export interface FinishedRun extends SuiteRun {
  /** The lines of output, without colours, that match. */
  lines(pattern: RegExp): Promise<string[]>;
  /** The text of some of the tree's files. */
  sources(isWanted: (path: string) => boolean): Promise<Map<string, string>>;
}

/** Every runner is asked on every run, since a command may start one that its text does not name. */
export interface Runner {
  readonly name: string;
  /** Asks for a report, and does nothing to other programs. The runners on Node share `withPreload` instead. */
  prepare?(invocation: Invocation, run: SuiteRun): Invocation;
  /** Nothing if this runner took no part. */
  read(run: FinishedRun): Promise<Reading[]>;
}

export const NO_REPORT: Reading = { tests: [], stopped: 'the runner ended without reporting its tests' };

/** Adds options to a variable, after those that the user has set. */
export function withOptions(invocation: Invocation, variable: string, options: readonly string[]): Invocation {
  const { env } = invocation;
  const value = [env[variable] ?? process.env[variable], ...options].filter(Boolean).join(' ');
  return { ...invocation, env: { ...env, [variable]: value } };
}

export function reportsIn(folder: string, prefix: string): string[] {
  const names = readdirSync(folder).filter((name) => name.startsWith(prefix));
  return names.sort().map((name) => readFileSync(join(folder, name), 'utf8'));
}

/** The documents that were written to a pipe, one after another. */
export function xmlReportsIn(folder: string, name: string): string[] {
  return (readIfPresent(join(folder, name)) ?? '').split(/(?=<\?xml )/).filter(Boolean);
}
