import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UNITS } from '../src/units.js';

test('a day has 24 hours', () => {
  assert.equal(UNITS.d, 24 * UNITS.h);
});
