import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isByProduct } from '../../../../core/analysis/drift.js';
import type { FileRun } from '../../../../core/analysis/suites/counterexample.js';
import { declaredIn, unusable } from '../../../../core/analysis/suites/file-outcome.js';
import { withOwnNames } from '../../../../core/analysis/suites/go-names.js';
import type { FrozenFile } from '../../../../core/base/primitives.js';
import { listSome } from '../../../../core/base/text.js';
import type { CheckResult } from '../../../../core/schema/values/check-result.js';
import type { CheckContext, Scratch } from '../context/context.js';
import { fitted, hasRoomFor } from './place-file.js';
import { runAlone } from './run-alone.js';
import { type Checkout, runSuite } from './run-suite.js';
import { buildForTests } from './suite-on.js';

export interface Conditions {
  /** It is not confirmed yet. It then gets less time, and may neither replace nor change a file. */
  readonly isProposed: boolean;
}

/** Runs a test file that is no part of the tree, in a scratch copy. A `CheckResult` is a fault of the environment. */
export async function runTestFile(
  context: CheckContext,
  tree: string,
  { path, blob }: FrozenFile,
  { isProposed }: Conditions,
): Promise<FileRun | CheckResult> {
  const [files, text] = await Promise.all([context.trees.list(tree), context.blobs.text(blob)]);
  const [source] = await context.sources.parse(new Map([[path, text]]));
  const declared = source ? declaredIn(source) : [];
  const refused = (why: string): FileRun => ({ outcome: unusable(why), shown: {} });

  return context.withTree(tree, async (dir, scratch) => {
    await buildForTests(context, dir);
    if (!hasRoomFor(dir, path)) return refused('cannot be put at its path');
    if (isProposed && !files.includes(path) && existsSync(join(dir, path)))
      return refused('would replace an existing file');

    const checkout = { dir, files };
    const file = fitted(checkout, { path, text });
    const run = await runAlone(context, checkout, { ...file, declared, isProposed });
    if ('status' in run) return run;
    const mayCount = isProposed && run.outcome.is === 'failed';
    const changed = mayCount ? await changedByFile(context, checkout, scratch, run.setAside) : [];
    const outcome = changed.length > 0 ? unusable(`changes other files: ${listSome(changed)}`) : run.outcome;
    return { outcome: withOwnNames(outcome, path), shown: run.shown };
  });
}

/** The build and the test command may themselves rewrite some files on every run. */
async function changedByFile(
  context: CheckContext,
  checkout: Checkout,
  scratch: Scratch,
  setAside: readonly string[] = [],
): Promise<string[]> {
  const changed = (await scratch.changedFiles()).filter((path) => !isByProduct(path) && !setAside.includes(path));
  if (changed.length === 0) return [];
  await scratch.reset();
  await buildForTests(context, checkout.dir);
  await runSuite(context, checkout);
  const anyway = await scratch.changedFiles();
  return changed.filter((path) => !anyway.includes(path));
}
