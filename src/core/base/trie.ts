/**
 * A sparse array as a 32-way trie of plain arrays. immer copies every container on the way to a change, so one flat
 * array or object would make each event cost as much as the whole run has tasks.
 */
export interface Trie<V> {
  size: number;
  depth: number;
  root: Branch<V>;
}

type Branch<V> = (Branch<V> | V | undefined)[];

const BITS = 5;
const MASK = 31;

const digit = (key: number, level: number): number => (key >>> (level * BITS)) & MASK;
const fits = (key: number, depth: number): boolean => depth * BITS >= 32 || key >>> (depth * BITS) === 0;

export function emptyTrie<V>(): Trie<V> {
  return { size: 0, depth: 1, root: [] };
}

export function trieGet<V>(trie: Trie<V>, key: number): V | undefined {
  const { depth } = trie;
  if (!fits(key, depth)) return undefined;
  let branch: Branch<V> | undefined = trie.root;
  for (let level = depth - 1; branch && level > 0; level--) branch = branch[digit(key, level)] as Branch<V>;
  return branch?.[key & MASK] as V | undefined;
}

export function trieSet<V>(trie: Trie<V>, key: number, value: V): void {
  while (!fits(key, trie.depth)) {
    if (trie.root.length > 0) trie.root = [trie.root];
    trie.depth++;
  }
  let branch = trie.root;
  for (let level = trie.depth - 1; level > 0; level--) {
    branch[digit(key, level)] ??= [];
    branch = branch[digit(key, level)] as Branch<V>;
  }
  if (branch[key & MASK] === undefined) trie.size++;
  branch[key & MASK] = value;
}

/** Empty branches are removed too, so that finding the first value stays fast. */
export function trieDelete<V>(trie: Trie<V>, key: number): void {
  if (trieGet(trie, key) === undefined) return;
  if (--trie.size === 0) trie.root = [];
  else prune(trie.root, key, trie.depth - 1);
}

function prune<V>(branch: Branch<V>, key: number, level: number): void {
  const index = digit(key, level);
  const child = branch[index] as Branch<V>;
  if (level > 0) prune(child, key, level - 1);
  if (level > 0 && child.length > 0) return;
  branch[index] = undefined;
  if (index < branch.length - 1) return;
  branch.length = branch.findLastIndex((other) => other !== undefined) + 1;
}

/** In the order of their keys. */
export function trieValues<V>(trie: Trie<V>, limit = Number.POSITIVE_INFINITY): V[] {
  const values: V[] = [];
  const visit = (branch: Branch<V>, level: number): void => {
    for (const child of branch) {
      if (values.length >= limit) return;
      if (child === undefined) continue;
      if (level === 0) values.push(child as V);
      else visit(child as Branch<V>, level - 1);
    }
  };
  visit(trie.root, trie.depth - 1);
  return values;
}
