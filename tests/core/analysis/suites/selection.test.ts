import { expect, it } from 'vitest';
import { selectTests } from '../../../../src/core/analysis/suites/selection.js';

function select(changed: string, texts: Record<string, string>, scripts = '') {
  const testFiles = new Set(Object.keys(texts).filter((path) => !path.includes('helper')));
  return selectTests({ changed: [changed], testFiles, texts: new Map(Object.entries(texts)), scripts });
}

it.each([
  ['shop/tests.py', 'cart/tests.py', 'from shop.tests import check'],
  ['shop/tests.py', 'cart/tests.py', 'from ..shop import (\n  models,\n  tests,\n)'],
  ['tests/test_base.py', 'tests/test_cart.py', 'from .test_base import Base'],
  ['test/parse.js', 'test/format.js', "require('./parse')"],
  ['test/parse.js', 'test/deep/format.js', "import '#test/parse.js'"],
  ['test/cases/index.js', 'test/format.js', "require('./cases')"],
  ['tests/BaseTest.php', 'tests/CartTest.php', 'class CartTest extends BaseTest {}'],
  ['cart/a_test.go', 'cart/b_test.go', ''],
])('with %s, selects %s for `%s`, and keeps the first for the second', (changed, other, text) => {
  const texts = { [changed]: '', [other]: text, 'test/other.js': "require('../lib/parse'); require('node:test')" };
  expect(select(changed, texts)).toEqual({ selected: new Set([changed, other]), leftOut: ['test/other.js'] });
  expect(select(other, texts)?.leftOut).toEqual(['test/other.js']);
});

it('selects nothing if a helper imports the changed file', () => {
  expect(select('test/a.js', { 'test/a.js': '', 'test/helper.js': "require('./a')" })).toBeUndefined();
});

it('keeps a file that the command names', () => {
  const texts = { 'test/a.js': '', 'test/b.js': '', 'test/c.js': '' };
  expect(select('test/a.js', texts, 'mocha test/*.js && node test/b.js')?.leftOut).toEqual(['test/c.js']);
});
