import assert from 'node:assert/strict';
import { test } from 'node:test';
import { slug } from './slug.mjs';

test('trims dashes', () => {
  assert.equal(slug('Hello!'), 'hello');
});

test('folds accents', () => {
  assert.equal(slug('Café noir'), 'cafe-noir');
});

test('joins words', () => {
  assert.equal(slug('Two Words'), 'two-words');
});
