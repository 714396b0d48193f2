import assert from 'node:assert/strict';
import { test } from 'node:test';
import { median } from './median.mjs';

test('sorts by value', () => {
  assert.equal(median([10, 9, 100]), 10);
});

test('averages the middle pair', () => {
  assert.equal(median([1, 2, 3, 4]), 2.5);
});

test('takes the middle of three', () => {
  assert.equal(median([3, 1, 2]), 2);
});
