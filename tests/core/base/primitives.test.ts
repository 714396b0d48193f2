import { expect, it } from 'vitest';
import { dictSet, dictValues, emptyDict } from '../../../src/core/base/dict.js';
import { groupBy } from '../../../src/core/base/group-by.js';
import { Argv, BlobId, Json, ObjectId, Usage } from '../../../src/core/base/primitives.js';
import { emptyTrie, trieDelete, trieGet, trieSet } from '../../../src/core/base/trie.js';
import { Halt } from '../../../src/core/schema/events/runs.js';
import { BLOB } from '../../support/story.js';

// A journal may be a stranger's, and its ids become paths and arguments of git.

it('takes the ids of SHA-1 and SHA-256 repositories, and nothing that only holds one', () => {
  const [sha1, sha256] = ['a'.repeat(40), 'a'.repeat(64)];
  const ids = [sha1, sha256, `--${sha1}`, `${sha1}^`, 'z'.repeat(64), 'a', 'HEAD'];
  expect(ids.filter((id) => ObjectId.safeParse(id).success)).toEqual([sha1, sha256]);
  expect([BLOB, `../${BLOB}`, `${BLOB}/..`].filter((id) => BlobId.safeParse(id).success)).toEqual([BLOB]);
});

it('takes no empty command, no refund, and no value that JSON cannot hold', () => {
  expect([['npm', 'test'], []].map((argv) => Argv.safeParse(argv).success)).toEqual([true, false]);
  expect([0.5, null, -1].map((usd) => Usage.safeParse({ usd, tokens: 1 }).success)).toEqual([true, true, false]);
  expect([null, undefined].map((value) => Json.safeParse(value).success)).toEqual([true, false]);
});

it.each(['bad-input', 'stale', 'baseline-missing', 'journal-damaged'])('can halt a run for %s', (code) => {
  expect(Halt.safeParse({ code, message: '', hint: '' }).success).toBe(true);
});

it('counts a value once however often it is set, and finds none under a key that it has not grown to', () => {
  const trie = emptyTrie<string>();
  for (const key of [1, 1, 2]) trieSet(trie, key, 'x');
  trieDelete(trie, 3);
  expect([trie.size, trieGet(trie, 33)]).toEqual([2, undefined]);
  trieSet(trie, 2 ** 31, 'far');
  expect([trieGet(trie, 1), trieGet(trie, 2 ** 31)]).toEqual(['x', 'far']);
});

it('lists the values of a dict, and groups items in their order', () => {
  const dict = emptyDict<number>();
  for (const [value, key] of [...'aba'].entries()) dictSet(dict, key, value);
  expect(dictValues(dict).sort()).toEqual([1, 2]);
  expect([...groupBy([1, 2, 3], (number) => number % 2)]).toEqual([
    [1, [1, 3]],
    [0, [2]],
  ]);
});
