import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { FileRun } from '../../../../core/analysis/suites/counterexample.js';
import {
  mayNeedBuild,
  scriptCall,
  secondsForCommand,
  secondsForTests,
} from '../../../../core/analysis/suites/file-commands.js';
import {
  type DeclaredTest,
  HANGS,
  NOT_RUN,
  outcomeByExitCode,
  outcomeByTests,
  unusable,
} from '../../../../core/analysis/suites/file-outcome.js';
import { brokenGoTests } from '../../../../core/analysis/suites/go-names.js';
import { isPerTest } from '../../../../core/analysis/suites/report.js';
import { runnerCalls } from '../../../../core/analysis/suites/runner-calls.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import { plainLog } from '../../../store/workspaces/command-result.js';
import { readIfPresent } from '../../../system/files.js';
import type { CheckContext } from '../context/context.js';
import { failureOutput } from './output.js';
import { type TestFile, withFile } from './place-file.js';
import { type Checkout, runSuite, type SuiteTools } from './run-suite.js';
import { scriptsOf } from './script-texts.js';
import { buildForTests } from './suite-on.js';

interface Subject extends TestFile {
  readonly declared: readonly DeclaredTest[];
  readonly isProposed: boolean;
}

interface Try extends FileRun {
  readonly gate: CheckResult;
  readonly hasTestResults: boolean;
  /** The tree's files that were removed so that it could run. */
  readonly setAside?: readonly string[];
}

/** No language can load this. */
const UNLOADABLE = '<?php )]} not a program {[(\n';

async function tryCommand(tools: SuiteTools, { dir, files }: Checkout, file: Subject, cwd?: string): Promise<Try> {
  const checkout = { dir, files: [...new Set([...files, file.path])] };
  const testSeconds = file.isProposed ? secondsForTests(tools.timeoutSeconds) : undefined;
  const { gate, report } = await runSuite(tools, checkout, { focus: file.path, cwd, testSeconds });
  const output = await failureOutput(tools.blobs, report);
  const facts = { report, output: await plainLog(tools.blobs, report.log), path: file.path, declared: file.declared };
  const hasTestResults = isPerTest(report);
  const outcome = hasTestResults ? outcomeByTests(facts) : outcomeByExitCode(facts);
  const shown = { output, log: report.log, command: report.command, exitCode: report.exitCode };

  // Other tasks' tests that do not compile yet stop every test of their Go package.
  const setAside = outcome.is === 'unusable' ? brokenGoTests(facts.output, file.path, files) : [];
  if (setAside.length === 0) return { outcome, shown, gate, hasTestResults };
  for (const path of setAside) rmSync(join(dir, path), { force: true });
  const again = await tryCommand(tools, { dir, files: files.filter((path) => !setAside.includes(path)) }, file, cwd);
  return { ...again, setAside: [...setAside, ...(again.setAside ?? [])] };
}

/** An exit code says something about the file only if the command passes without it, and does load it. */
async function withControl(context: CheckContext, checkout: Checkout, file: Subject, run: Try): Promise<Try> {
  const passes = async (): Promise<boolean> => (await runSuite(context, checkout)).gate.status === 'passed';
  if (run.outcome.is === 'failed' && !(await passes()))
    return { ...run, outcome: unusable('cannot be told apart: the test command fails without it too') };
  if (run.outcome.is === 'passed' && (await withFile(checkout.dir, { ...file, text: UNLOADABLE }, passes)))
    return { ...run, outcome: NOT_RUN };
  return run;
}

/**
 * Runs one file. The project's own command comes first, since it sets the flags and variables that tests need. If that
 * does not get the file to run, as when a linter stops it or its flags leave the file out, the runner is called by itself.
 */
export async function runAlone(context: CheckContext, checkout: Checkout, file: Subject): Promise<Try | CheckResult> {
  const { dir, files } = checkout;
  const { command, scripts } = scriptsOf(context.toolchain, checkout);
  const project = { files, scripts, read: (path: string): string => readIfPresent(join(dir, path)) ?? '' };
  const runner = runnerCalls(file, project);
  const script = runner || context.toolchain.testReport ? undefined : scriptCall(file.path, command);
  const isSelected = (runner ?? script) !== undefined && context.toolchain.testReport === undefined;
  const timeoutSeconds =
    file.isProposed && isSelected ? secondsForCommand(file.path, context.timeoutSeconds) : context.timeoutSeconds;

  const viaGate = (): Promise<Try> =>
    withFile(dir, file, () => tryCommand({ ...context, timeoutSeconds }, checkout, file));
  const via = (test: string[], cwd?: string): Promise<Try> => {
    const toolchain = { ...context.toolchain, test, testReport: undefined };
    return withFile(dir, file, () => tryCommand({ ...context, toolchain, timeoutSeconds }, checkout, file, cwd));
  };

  const first = await (script ? via(script) : viaGate());
  if (first.gate.status === 'errored') return first.gate;
  if (script) return first;
  if (!runner && !first.hasTestResults) return withControl(context, checkout, file, first);
  const isSettled = ({ hasTestResults, outcome }: Try): boolean => hasTestResults && outcome.is !== 'unusable';
  if (isSettled(first) || (first.hasTestResults && first.outcome === HANGS)) return first;

  const tries = [first];
  if (mayNeedBuild(file.path)) {
    await withFile(dir, file, () => buildForTests(context, dir));
    tries.push(await viaGate());
  }
  for (const argv of runner?.commands ?? []) {
    const isRepeat = argv.at(-1) === context.toolchain.test.join(' ');
    if (!isRepeat && !tries.some(isSettled)) tries.push(await via(argv, runner?.folder));
  }
  const explanations = tries.filter(({ outcome }) => outcome.is === 'unusable' && outcome !== NOT_RUN);
  const explained = explanations.find(({ hasTestResults }) => hasTestResults) ?? explanations.at(-1);
  return tries.find(isSettled) ?? explained ?? { ...first, outcome: NOT_RUN };
}
