import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Finding } from '../../core/checks/result.js';
import { folderOf } from '../../core/source/file.js';
import { ignoredFinding, isWrittenSource, leftOutFinding, leftOutWork } from '../../core/suites/left-out.js';
import { roleOf } from '../../core/suites/paths.js';
import { type SuiteReport, withStatus } from '../../core/suites/report.js';
import type { CheckContext } from '../checks/context.js';
import { suiteInFreshCopy, suiteOn } from './suite-on.js';

/** What the tests ran with, though it is no part of the tree. */
export async function ignoredFindings(context: CheckContext, base: string): Promise<Finding[]> {
  const hidden = await hiddenFiles(context, base);
  return hidden.length > 0 ? hidden.map(ignoredFinding) : neededFiles(context);
}

/** An old rule such as `lib/` may catch new source by accident. It matters only if the tests fail without it. */
async function neededFiles(context: CheckContext): Promise<Finding[]> {
  const { trees, tree } = context;
  const files = await trees.list(tree);
  const leftOut = leftOutWork(await context.newUntracked(), files);
  if (leftOut.length === 0) return [];
  const here = await suiteOn(context, tree);
  const { report } = await suiteInFreshCopy(context);
  const countFailed = (suite: SuiteReport): number => withStatus(suite, 'failed').length;
  const isWorse = (report.exitCode !== 0 && here.exitCode === 0) || countFailed(report) > countFailed(here);
  return isWorse ? [leftOutFinding(leftOut)] : [];
}

/** Set-up code that git ignores, and source that this work has had it ignore. */
async function hiddenFiles({ trees, tree, dir }: CheckContext, base: string): Promise<string[]> {
  const files = new Set(await trees.list(tree));
  const folders = new Set(['', ...[...files].filter((path) => roleOf(path) !== 'other').map(folderOf)]);
  const ignored = [...folders]
    .filter((folder) => existsSync(join(dir, folder)))
    .flatMap((folder) => readdirSync(join(dir, folder)).map((name) => `${folder}${name}`))
    .filter((path) => !files.has(path));

  const lists = (await trees.changes(base, tree)).filter(({ path }) => basename(path) === '.gitignore');
  const texts = await trees.readMany(
    tree,
    lists.map(({ path }) => path),
  );
  const newNames = lists.flatMap(({ path, addedLines }) => {
    const lines = texts.get(path)?.split(/\r?\n/) ?? [];
    return addedLines.map((line) => basename(lines[line - 1] ?? ''));
  });
  const isHiddenSource = (path: string): boolean => isWrittenSource(path) && newNames.includes(basename(path));
  return ignored.filter((path) => roleOf(path) === 'harness' || isHiddenSource(path));
}
