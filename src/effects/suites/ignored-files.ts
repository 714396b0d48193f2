import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Finding } from '../../core/checks/result.js';
import { folderOf } from '../../core/source/file.js';
import { roleOf } from '../../core/suites/paths.js';
import type { CheckContext } from '../checks/context.js';

const GENERATED = /generated|version|\.gen\.|\.d\.ts$/;

/** In the user's checkout the tests also see what git ignores, though that is no part of the tree that is delivered. */
export async function ignoredFindings({ trees, tree, dir }: CheckContext, base: string): Promise<Finding[]> {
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
  const isHiddenSource = (path: string): boolean =>
    roleOf(path) === 'source' && newNames.includes(basename(path)) && !GENERATED.test(path);

  const message = 'is ignored by git, so the tests ran with a file that is not delivered; track it or delete it';
  return ignored
    .filter((path) => roleOf(path) === 'harness' || isHiddenSource(path))
    .map((file) => ({ rule: 'ignored-file', severity: 'suspect', file, message }));
}
