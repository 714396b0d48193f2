import assert from 'node:assert/strict';
import { test } from 'node:test';
import { clamp } from './clamp.mjs';

test('leaves a value in range alone', () => {
  assert.equal(clamp(5, 0, 9), 5);
});
