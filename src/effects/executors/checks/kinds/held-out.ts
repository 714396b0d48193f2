import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { heldOutResult, unloadableFiles } from '../../../../core/analysis/suites/held-out.js';
import { replaceFile } from '../../../system/files.js';
import type { Check } from '../context/context.js';
import { withoutFiles } from '../suites/grafts.js';
import { runSuite } from '../suites/run-suite.js';
import { buildForTests, knownSuite } from '../suites/suite-on.js';

/** The files go straight into a scratch copy. They never become git objects, which an agent's worktree could read. */
export const heldOutCheck: Check<'held-out'> = async ({ files }, context) => {
  const paths = files.map(({ path }) => path);
  const visible = await knownSuite(context, context.tree);
  const tree = await withoutFiles(context.trees, context.tree, [...unloadableFiles(visible), ...paths]);
  const listed = [...(await context.trees.list(tree)), ...paths];

  const { gate, report } = await context.withTree(tree, async (dir) => {
    try {
      for (const { path, blob } of files) replaceFile(join(dir, path), await context.blobs.bytes(blob));
      await buildForTests(context, dir);
      return await runSuite(context, { dir, files: listed });
    } finally {
      for (const path of paths) rmSync(join(dir, path), { force: true });
    }
  });
  return gate.status === 'errored' ? gate : heldOutResult(report, paths);
};
