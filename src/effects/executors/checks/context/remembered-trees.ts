import type { FileChange, Trees } from '../../../system/git/trees.js';

/** Caches git's answers. The checks of a tree make the same few queries, and a tree never changes. */
export function rememberedTrees(trees: Trees): Trees {
  const listings = new Map<string, string[]>();
  const diffs = new Map<string, FileChange[]>();
  const texts = new Map<string, string | undefined>();

  async function readMany(tree: string, paths: readonly string[]): Promise<Map<string, string>> {
    const unread = paths.filter((path) => !texts.has(`${tree}:${path}`));
    const read = await trees.readMany(tree, unread);
    for (const path of unread) texts.set(`${tree}:${path}`, read.get(path));
    const entries = paths.flatMap((path) => {
      const text = texts.get(`${tree}:${path}`);
      return text === undefined ? [] : [[path, text] as const];
    });
    return new Map(entries);
  }

  return {
    ...trees,
    list: (tree) => recall(listings, tree, () => trees.list(tree)),
    changes: (older, newer) => recall(diffs, `${older}..${newer}`, () => trees.changes(older, newer)),
    read: async (tree, path) => (await readMany(tree, [path])).get(path),
    readMany,
  };
}

async function recall<T>(known: Map<string, T[]>, key: string, ask: () => Promise<T[]>): Promise<T[]> {
  const answer = known.get(key) ?? (await ask());
  known.set(key, answer);
  return [...answer];
}
