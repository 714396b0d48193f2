import { diffTrees } from './diff-trees.js';
import { withIndexInfo } from './edit-tree.js';
import { changesBetween } from './file-changes.js';
import { listTree } from './list-tree.js';
import { readObjects } from './objects.js';
import type { Repo } from './repo.js';
import type { Trees } from './trees.js';
import { EMPTY_TREES } from './trees.js';

export function openTrees(repo: Repo): Trees {
  const relative = repo.prefix ? [`--relative=${repo.prefix}`] : [];

  async function list(tree: string): Promise<string[]> {
    const paths = [...(await listTree(repo, tree)).keys()].sort();
    const { prefix } = repo;
    return prefix ? paths.flatMap((path) => (path.startsWith(prefix) ? path.slice(prefix.length) : [])) : paths;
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
    list,
    read: async (tree, path) => (await readMany(tree, [path])).get(path),
    readMany,
    changes: (older, newer) => changesBetween(repo, older, newer),
    patch: async (older, newer) => (await diffTrees(repo, ['-M', ...relative, '-p'], older, newer)).toString(),
    async graft(tree, from, paths) {
      if (paths.length === 0) return tree;
      // A listing of the empty tree would make the next one slow.
      const source = EMPTY_TREES.includes(from) ? undefined : await listTree(repo, from);
      return edit(
        tree,
        paths.map((path) => [path, source?.get(repo.prefix + path)]),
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
