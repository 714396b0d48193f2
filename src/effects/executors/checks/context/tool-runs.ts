import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { showCommand } from '../../../../core/base/text.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import { shownOutput } from '../../../store/workspaces/command-result.js';
import { readEnd, readIfPresent } from '../../../system/files.js';
import { onAwakeTime } from '../../../system/process/awake.js';
import type { Exit, Launch, Processes } from '../../../system/process/processes.js';
import type { CheckContext } from './context.js';

const PROBE_SECONDS = 60;
const READ_LOG_BYTES = 1_000_000;

export interface ToolRun extends Exit {
  readonly argv: readonly string[];
  readonly stdout: string;
  /** The end of stderr, and of stdout unless that is captured separately. */
  readonly output: string;
}

/** A tool failed to give a result. That says nothing about the tree, and is never a pass. */
export class ToolFault extends Error {
  readonly run: ToolRun | undefined;

  constructor(message: string, run?: ToolRun) {
    super(message);
    this.name = 'ToolFault';
    this.run = run;
  }
}

interface Options extends Pick<Launch, 'env'> {
  readonly stdoutApart?: boolean;
  /** Keeps it out of the log, for a command whose errors are expected and would mislead a reader. */
  readonly quiet?: boolean;
}

type TimeLimit = { readonly totalSeconds: number } | { readonly eachSeconds: number };

/** The commands of one check, which share a log. */
export interface ToolRuns {
  /** Throws a `ToolFault` if the program is missing, is killed or runs out of time. */
  run(argv: readonly string[], cwd: string, options?: Options): Promise<ToolRun>;
  /** A path that nothing has written to, so that no report found there is stale. */
  freshPath(name: string): string;
  /** The log of all the commands, and the end of it to show. */
  record(): Promise<Pick<CheckResult, 'log' | 'output'>>;
}

export function openToolRuns(context: CheckContext, limit: TimeLimit): ToolRuns {
  const timeoutSeconds = 'totalSeconds' in limit ? limit.totalSeconds : limit.eachSeconds;
  const logs: string[] = [];
  const freshPath = (name: string): string => join(context.tempDir, `${randomUUID().slice(0, 8)}-${name}`);
  let spentSeconds = 0;

  async function run(argv: readonly string[], cwd: string, options: Options = {}): Promise<ToolRun> {
    const { env, stdoutApart, quiet } = options;
    const stdoutFile = stdoutApart ? freshPath('stdout') : undefined;
    const left = Math.max(0, timeoutSeconds - spentSeconds);
    const stopClock = onAwakeTime((ms) => {
      if ('totalSeconds' in limit) spentSeconds += ms / 1000;
    });
    const exit = await context.processes.run({ argv, cwd, env, stdoutFile, timeoutSeconds: left }).finally(stopClock);
    if (!quiet) logs.push(...(stdoutFile && !exit.missing ? [stdoutFile] : []), exit.logFile);

    const stdout = (stdoutFile && readIfPresent(stdoutFile)) ?? '';
    const ran = { ...exit, argv, stdout, output: await readEnd(exit.logFile, READ_LOG_BYTES) };
    if (exit.missing) throw new ToolFault(`${argv[0]} was not found`, ran);
    if (exit.timedOut) throw new ToolFault(`${argv[0]} timed out after ${timeoutSeconds} s`, ran);
    if (exit.signal) throw new ToolFault(`${argv[0]} was killed by ${exit.signal}`, ran);
    return ran;
  }

  async function record(): Promise<Pick<CheckResult, 'log' | 'output'>> {
    if (logs.length === 0) return {};
    const log = await context.blobs.putFiles(logs);
    return { log, output: await shownOutput(context.blobs, log) };
  }

  return { run, freshPath, record };
}

export function expectExit(run: ToolRun, codes: readonly number[] = [0]): ToolRun {
  if (codes.includes(run.code)) return run;
  throw new ToolFault(`\`${showCommand(run.argv.slice(0, 2))}\` exited with code ${run.code}`, run);
}

export function expectReport<T>(run: ToolRun, report: T | undefined): T {
  if (report === undefined) throw new ToolFault(`${run.argv[0]} left no report that can be read`, run);
  return report;
}

/** Asks a tool for its version. */
export function probe(argv: readonly string[], cwd: string, processes: Processes): Promise<Exit> {
  return processes.run({ argv, cwd, env: { PYTHONDONTWRITEBYTECODE: '1' }, timeoutSeconds: PROBE_SECONDS });
}
