import { createProject, type Files } from '../../../support/project.js';

export const NODE_TEST = { test: ['node', '--test'] };

export const BROKEN = 'export const add = (a, b) => a - b;\nexport const double = (n) => n * 2;\n';
export const FIXED = BROKEN.replace('a - b', 'a + b');

export const testFile = (...tests: string[]) =>
  `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\nimport * as sums from './sums.mjs';\n${tests.join('\n')}\n`;

export const ADDS = "test('adds', () => assert.equal(sums.add(2, 3), 5));";
export const DOUBLES = "test('doubles', () => assert.equal(sums.double(4), 8));";

/** A project whose `add` is wrong and whose only test is green. */
export const sums = (files: Files = {}) =>
  createProject({ 'sums.mjs': BROKEN, 'double.test.mjs': testFile(DOUBLES), ...files });
