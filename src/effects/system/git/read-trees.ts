import { changedLineNumbers } from '../../../core/formats/patch.js';
import { diffTrees } from './diff-trees.js';
import { withIndexInfo } from './edit-tree.js';
import { readObjects } from './objects.js';
import { type Repo, splitNul } from './repo.js';
import type { FileChange, Trees } from './trees.js';

const STATUSES: Readonly<Record<string, FileChange['status']>> = { A: 'added', D: 'deleted', R: 'renamed' };

export function openTrees(repo: Repo): Trees {
  const relative = repo.prefix ? [`--relative=${repo.prefix}`] : [];
  const diff = async (flags: readonly string[], older: string, newer: string): Promise<string> =>
    (await diffTrees(repo, ['-M', ...relative, ...flags], older, newer)).toString().replace(/\n$/, '');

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

  async function changes(older: string, newer: string): Promise<FileChange[]> {
    // `--text`, or a .gitattributes that calls a source file binary would hide its lines.
    const [names, patch] = await Promise.all([
      diff(['--name-status', '-z'], older, newer),
      diff(['-p', '-U0', '--text'], older, newer),
    ]);
    const fields = splitNul(names).reverse();
    const sections = `\n${patch}`.split('\ndiff --git ').slice(1).reverse();
    const found: FileChange[] = [];
    while (fields.length > 0) {
      const letter = fields.pop()?.[0] ?? '';
      const oldPath = fields.pop() ?? '';
      const path = letter === 'R' ? (fields.pop() ?? '') : oldPath;
      // A file that became a link, or the reverse, is printed as a deletion and an addition.
      const section = letter === 'T' ? `${sections.pop()}\n${sections.pop()}` : (sections.pop() ?? '');
      found.push({ status: STATUSES[letter] ?? 'modified', path, oldPath, ...changedLineNumbers(section) });
    }
    return found;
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
    changes,
    async patch(older, newer) {
      const patch = await diff(['-p'], older, newer);
      return patch && `${patch}\n`;
    },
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
