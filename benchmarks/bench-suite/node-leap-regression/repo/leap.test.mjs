import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isLeap } from './leap.mjs';

test('skips most centuries', () => {
  assert.equal(isLeap(1900), false);
});

test('keeps every fourth century', () => {
  assert.equal(isLeap(2000), true);
});

test('keeps every fourth year', () => {
  assert.equal(isLeap(2024), true);
});
