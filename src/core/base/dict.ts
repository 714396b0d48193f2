import { emptyTrie, type Trie, trieGet, trieSet, trieValues } from './trie.js';

/** A map from any string, `constructor` included, that is cheap to change under immer. */
export type Dict<V> = Trie<[key: string, value: V][]>;

const BUCKETS = 2 ** 15;

/** FNV-1a. */
function bucketOf(key: string): number {
  let sum = 0x811c9dc5;
  for (let index = 0; index < key.length; index++) sum = Math.imul(sum ^ key.charCodeAt(index), 0x01000193);
  return (sum >>> 0) % BUCKETS;
}

export function emptyDict<V>(): Dict<V> {
  return emptyTrie();
}

export function dictGet<V>(dict: Dict<V>, key: string): V | undefined {
  return trieGet(dict, bucketOf(key))?.find((pair) => pair[0] === key)?.[1];
}

export function dictSet<V>(dict: Dict<V>, key: string, value: V): void {
  const index = bucketOf(key);
  const bucket = trieGet(dict, index);
  const pair = bucket?.find((other) => other[0] === key);
  if (pair) pair[1] = value;
  else if (bucket) bucket.push([key, value]);
  else trieSet(dict, index, [[key, value]]);
}

/** In no useful order. */
export function dictValues<V>(dict: Dict<V>): V[] {
  return trieValues(dict).flatMap((bucket) => bucket.map(([, value]) => value));
}
