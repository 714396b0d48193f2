import { createReadStream, mkdtempSync, realpathSync } from 'node:fs';
import { isAbsolute, join, normalize, relative, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import { locator } from '../../../../core/analysis/suites/locate.js';
import {
  numberRepeats,
  type SuiteReport,
  type TestResult,
  WHOLE_SUITE,
} from '../../../../core/analysis/suites/report.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import { gateResult } from '../../../store/workspaces/command-result.js';
import { readIfPresent } from '../../../system/files.js';
import type { Exit } from '../../../system/process/processes.js';
import type { CheckContext } from '../context/context.js';
import { reportPipes } from './report-pipes.js';
import { refusesReporter } from './runners/node-preload.js';
import type { FinishedRun, SuiteRun } from './runners/runner.js';
import { invocationFor, runnersFor } from './runners/table.js';
import { scriptsOf } from './script-texts.js';

export type SuiteTools = Pick<CheckContext, 'toolchain' | 'timeoutSeconds' | 'processes' | 'blobs' | 'tempDir'>;

/** A folder, and the project's files in it. */
export interface Checkout {
  readonly dir: string;
  readonly files: readonly string[];
}

/** A run for part of the suite. `cwd` is a folder of the project. */
export interface Focus {
  readonly focus?: string;
  readonly selected?: readonly string[];
  readonly cwd?: string;
  readonly testSeconds?: number;
}

/** Runs the project's own test command once. `gate` is what its exit code says, and `report` what its runners say. */
export async function runSuite(
  tools: SuiteTools,
  { dir, files }: Checkout,
  { focus, selected, cwd = '', testSeconds }: Focus = {},
): Promise<{ gate: CheckResult; report: SuiteReport }> {
  const { toolchain, timeoutSeconds } = tools;
  const runners = runnersFor(toolchain);
  const folder = mkdtempSync(join(tools.tempDir, 'suite-'));
  const node = { refusesReporter: await refusesReporter(tools.processes, dir) };
  const pipes = reportPipes(folder);
  const texts = scriptsOf(toolchain, { dir, files });
  const run: SuiteRun = {
    toolchain,
    ...texts,
    ...node,
    dir,
    files,
    focus,
    selected,
    testSeconds,
    folder,
    pipe: pipes.open,
  };
  const launch = async (): Promise<Exit> =>
    tools.processes.run({ ...invocationFor(run), cwd: resolve(dir, cwd), timeoutSeconds });
  const exit = await launch().finally(pipes.close);

  const finished: FinishedRun = {
    ...run,
    lines: (pattern) => linesMatching(exit.logFile, pattern),
    sources: async (isWanted) => readFiles(dir, files.filter(isWanted)),
  };
  const heard = await Promise.all(runners.map(async (runner) => ({ runner, readings: await runner.read(finished) })));
  const readings = heard.flatMap((answer) => answer.readings);
  const wholeSuite: TestResult = { ...WHOLE_SUITE, status: exit.code === 0 ? 'passed' : 'failed' };
  const tests = readings.length > 0 ? readings.flatMap((reading) => reading.tests) : [wholeSuite];
  const killed = exit.timedOut || exit.signal ? 'the command timed out or was killed' : undefined;
  const gate = await gateResult(toolchain.test, exit, tools.blobs);
  const report = {
    command: toolchain.test,
    runners: heard.filter((answer) => answer.readings.length > 0).map(({ runner }) => runner.name),
    exitCode: exit.code,
    tests: numberRepeats(inProject(tests, { dir, files })),
    stopped: killed ?? readings.find((reading) => reading.stopped)?.stopped,
    log: gate.log ?? (await tools.blobs.putFiles([exit.logFile])),
  };
  return { gate, report };
}

function inProject(tests: readonly TestResult[], { dir, files }: Checkout): TestResult[] {
  const locate = locator(files);
  const root = realpathSync(dir);
  const pathOf = (file: string): string => (isAbsolute(file) ? relative(root, file) : file && normalize(file));
  return tests.map((test) => ({ ...test, file: locate(pathOf(test.file)) }));
}

function readFiles(dir: string, paths: readonly string[]): Map<string, string> {
  return new Map(paths.map((path) => [path, readIfPresent(join(dir, path)) ?? '']));
}

async function linesMatching(logFile: string, pattern: RegExp): Promise<string[]> {
  const found: string[] = [];
  for await (const line of createInterface({ input: createReadStream(logFile), crlfDelay: Infinity })) {
    const plain = stripVTControlCharacters(line);
    if (pattern.test(plain)) found.push(plain);
  }
  return found;
}
