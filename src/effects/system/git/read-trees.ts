import { diffTrees } from './diff-trees.js';
import { withIndexInfo } from './edit-tree.js';
import { changesBetween } from './file-changes.js';
import { readObjects } from './objects.js';
import { type Repo, splitNul } from './repo.js';
import type { Trees } from './trees.js';

export function openTrees(repo: Repo): Trees {
  const relative = repo.prefix ? [`--relative=${repo.prefix}`] : [];

  /** `mode type id` by path. */
  async function entries(tree: string): Promise<Map<string, string>> {
    const rows = splitNul(
      await repo.git(['--literal-pathspecs', 'ls-tree', '-r', '-z', tree, '--', repo.prefix || '.']),
    );
    const pathStart = (row: string): number => row.indexOf('\t') + 1;
    return new Map(
      rows.map((row) => [row.slice(pathStart(row) + repo.prefix.length), row.slice(0, pathStart(row) - 1)]),
    );
  }

  async function readMany(tree: string, paths: readonly string[]): Promise<Map<string, string>> {
    const nameOf = (path: string): string => `${tree}:${repo.prefix}${path}`;
    const objects = await readObjects(repo, paths.filter((path) => !path.includes('\n')).map(nameOf));
    const files = new Map<string, string>();
    for (const path of paths) {
      const object = objects.get(nameOf(path));
      if (object?.type === 'blob') files.set(path, new TextDecoder().decode(object.content));
    }
    return files;
  }

  /** An entry of `undefined` removes the path. */
  async function edit(tree: string, edits: readonly (readonly [string, string | undefined])[]): Promise<string> {
    if (edits.length === 0) return tree;
    const removal = `0 ${'0'.repeat(tree.length)}`;
    const input = edits.map(([path, entry]) => `${entry ?? removal}\t${repo.prefix}${path}\0`).join('');
    return withIndexInfo(repo, tree, input);
  }

  return {
    list: async (tree) => [...(await entries(tree)).keys()],
    read: async (tree, path) => (await readMany(tree, [path])).get(path),
    readMany,
    changes: (older, newer) => changesBetween(repo, older, newer),
    patch: async (older, newer) => (await diffTrees(repo, ['-M', ...relative, '-p'], older, newer)).toString(),
    async graft(tree, from, paths) {
      const source = await entries(from);
      return edit(
        tree,
        paths.map((path) => [path, source.get(path)]),
      );
    },
    async write(tree, files) {
      const edits: [string, string][] = [];
      for (const [path, input] of files) {
        edits.push([path, `100644 blob ${await repo.git(['hash-object', '-w', '--stdin'], { input })}`]);
      }
      return edit(tree, edits);
    },
  };
}
