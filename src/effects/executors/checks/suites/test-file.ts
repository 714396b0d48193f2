import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { FileOutcome, FileRun } from '../../../../core/analysis/suites/counterexample.js';
import { idOf, type SuiteReport, WHOLE_FILE, withStatus } from '../../../../core/analysis/suites/report.js';
import type { FrozenFile } from '../../../../core/base/primitives.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import { replaceFile } from '../../../system/files.js';
import type { CheckContext } from '../context/context.js';
import { failureOutput } from './output.js';
import { runSuite } from './run-suite.js';
import { buildForTests } from './suite-on.js';

/** Runs a test file that is no part of the tree, in a scratch copy. A `CheckResult` is a fault of the environment. */
export async function runTestFile(
  context: CheckContext,
  tree: string,
  file: FrozenFile,
): Promise<FileRun | CheckResult> {
  const files = [...(await context.trees.list(tree)), file.path];
  const { gate, report } = await context.withTree(tree, async (dir) => {
    try {
      replaceFile(join(dir, file.path), await context.blobs.bytes(file.blob));
      await buildForTests(context, dir);
      return await runSuite(context, { dir, files });
    } finally {
      rmSync(join(dir, file.path), { force: true });
    }
  });
  if (gate.status === 'errored') return gate;
  const shown = { log: report.log, output: await failureOutput(context.blobs, report) };
  return { outcome: outcomeOf(report, file.path), shown };
}

function outcomeOf(report: SuiteReport, path: string): FileOutcome {
  const own = { tests: report.tests.filter(({ file, name }) => file === path && name !== WHOLE_FILE) };
  const failed = withStatus(own, 'failed').map(idOf);
  if (failed.length > 0) return { is: 'failed', tests: failed };
  const passed = withStatus(own, 'passed').map(idOf);
  return passed.length > 0 ? { is: 'passed', tests: passed } : { is: 'unusable', why: 'does not load, or did not run' };
}
