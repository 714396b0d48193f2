import assert from 'node:assert/strict';
import { test } from 'node:test';

const load = () => import('../src/parse.js');

test('reads one unit', async () => {
  const { parseDuration } = await load();
  assert.equal(parseDuration('45m'), 2700);
});

test('adds up several units', async () => {
  const { parseDuration } = await load();
  assert.equal(parseDuration('1h30m'), 5400);
  assert.equal(parseDuration('2d4h15s'), 187215);
});

test('refuses what is not a duration', async () => {
  const { parseDuration } = await load();
  assert.throws(() => parseDuration('soon'), RangeError);
});
