import assert from 'node:assert/strict';
import { test } from 'node:test';
import { chunk } from './chunk.mjs';

test('keeps the remainder', () => {
  assert.deepEqual(chunk([1, 2, 3], 2), [[1, 2], [3]]);
});

test('gives nothing for nothing', () => {
  assert.deepEqual(chunk([], 2), []);
});
