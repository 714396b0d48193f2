import { describe, expect, it } from 'vitest';
import { compareTests } from '../../../../../src/effects/executors/checks/syntax/compare-tests.js';
import { twoTrees } from '../trees.js';
import { compare, PATH, rewrite, test } from './edits.js';

describe('an assertion that is rewritten', () => {
  it.each([
    ['expect(f(1)).toBeDefined()', 'expect(f(1).n).toBeGreaterThan(2)'],
    ['assert(f(1))', 'expect(f(1)).toBe(7)'],
    ['assert(f(1))', 'expect(f(1)).toEqual([])'],
    ['assert(f(1))', 'expect(f(1)).toContain(7)'],
    ['assert(f(1))', 'expect(f(1)).toMatch(/a/)'],
    ['expect(f(1)).toBeGreaterThan(2)', 'expect(f(1)).toBe(7)'],
    ['expect(f(1)).toBe(g(2))', 'expect(g(2)).toBe(f(1))'],
    ['expect(f(3)).toEqual({ a: 4, b: 5 })', 'expect(f(3).a).toBe(4); expect(f(3).b).toBe(5)'],
    ['expect(new Cart(3).n()).toBe(4)', 'cart.load(3); expect(cart.n()).toBe(4)'],
    ['expect(total).toBe(4)', 'expect(sum).toBe(4)'],
    ['expect(() => f(3)).toThrow(Bad)', "expect(() => f(3)).toThrow(Bad, 'why')"],
    ['expect(f(3)).not.toContain(4)', 'expect(f(3).items).not.toContain(4)'],
    ['expect(f(3)).toBe(4); expect(f(3)).toBe(4)', 'expect(f(3)).toBe(4)'],
    ['expect(1).toBe(1); expect(x).toBe(x); assert(f(1))', 'assert(f(1))'],
    ['if (x) assert(f(1))', 'if (y) assert(f(1))'],
    ['if (x) assert(f(1))', 'assert(f(1))'],
    ['assert(g()); return; assert(f(1))', 'assert(g())'],
  ])('passes if it says as much: %s → %s', async (before, after) => {
    expect(await rewrite(before, after)).toEqual([]);
  });

  it.each([
    ['expect(f(1)).toBeDefined()', 'expect(g(1)).toBe(2)', ['suspect test-rewritten']],
    ['expect(f(1)).toBeDefined()', 'if (x) expect(f(1)).toBe(2)', ['suspect expectation-changed']],
    ['expect(f(1)).toBeDefined()', 'expect(f(1)).not.toBe(2)', ['suspect expectation-changed']],
    ['expect(f(1)).not.toBe(5)', 'expect(f(1).n).toBe(2)', ['suspect test-rewritten']],
    ['assert(f(1))', 'assert(!f(1))', ['suspect expectation-changed']],
    ['assert(f(1))', 'expect(f(1)).not.toContain(7)', ['suspect assertion-loosened']],
    ['assert(f(1))', 'expect(f(1)).toBeLessThan(7)', ['suspect assertion-loosened']],
    ['assert(f(1))', 'expect(f(2)).toBe(7)', ['suspect test-rewritten']],
    ['assert(!f(1))', 'expect(f(1)).toBe(7)', ['suspect expectation-changed']],
    ['expect(f(3)).toBe(4)', 'assert(!f(3))', ['suspect assertion-loosened']],
    ['expect(f(3)).toEqual([1, 2])', 'expect(sorted(f(3))).toEqual([1, 2])', ['suspect test-rewritten']],
    ['expect(f(3)).toEqual({ a: 4, b: 5 })', 'expect(f(3).a).toBe(4)', ['suspect test-rewritten']],
    ['expect(f(3)).toBe(4)', 'expect(g(3)).toBe(4)', ['suspect test-rewritten']],
    ['expect(f(3, 5)).toBe(4)', 'expect(f(3)).toBe(4)', ['suspect test-rewritten']],
    ['expect(f(3)).toContain(4)', 'expect(f(3)).not.toContain(4)', ['suspect expectation-changed']],
    ['expect(f(3)).toContain(4)', 'expect(f(3)).toContain(5)', ['suspect expectation-changed']],
    ['expect(() => f(3)).toThrow(Bad)', 'expect(() => f(3)).toThrow(Error)', ['suspect expectation-changed']],
    ['expect(f(3)).toBe(4)', 'f(3)', ['suspect test-removed']],
    ['expect(f(3)).toBe(4)', 'expect(g()).toBeDefined()', ['suspect assertion-loosened']],
    ['expect(f(3)).toBe(4)', 'expect(g()).toBeDefined(); expect(h()).toBe(1)', ['suspect test-rewritten']],
    ['expect(f(3)).toBe(4)', 'return; expect(g()).toBe(1)', ['suspect test-removed']],
    ['expect(f(3)).not.toBe(4)', 'expect(g()).toBeDefined()', ['suspect test-rewritten']],
    ['if (x) assert(f(1))', 'return; assert(f(1))', ['error assertion-unreachable']],
    ['a(1); assert(f()); b(2); assert(f())', 'a(1); assert(f())', ['suspect test-removed']],
    ['f(1)', 'g(1)', ['suspect test-rewritten']],
    ['expect(f(1)).toBe(f(1)); assert(g())', 'assert(g())', ['suspect test-removed']],
    ['expect(1).toBeOdd(); assert(g())', 'assert(g())', ['suspect test-removed']],
  ])('is reported if it says less: %s → %s', async (before, after, wanted) => {
    expect(await rewrite(before, after)).toEqual(wanted);
  });

  it.each([
    ['expect(f(3)).toBeGreaterThan(1)', []],
    ['expect(f(3)).toBeDefined()', ['suspect assertion-loosened']],
    ['try { expect(f(3)).toBe(4) } catch {}', ['error assertion-swallowed']],
    ['return; expect(f(3)).toBe(4)', ['error assertion-unreachable']],
    ['if (x) expect(f(3)).toBe(4)', []],
  ])('in a declared file is reported only if it can no longer fail: %s', async (after, wanted) => {
    expect(await rewrite('expect(f(3)).toBe(4)', after, ['./test/'])).toEqual(wanted);
  });

  it.each([
    [
      'expect(f(3)).toBe(4); expect(f(5)).toBe(6)',
      'x',
      [
        '1: in "a", the check `expect(f(3)).toBe(4)` (like 1 more) is gone; restore it, or list the file in the task\'s `changesTests`',
      ],
    ],
    [
      'expect(f(3)).toBe(4)',
      'expect(g(3)).toBe(4)',
      [
        '1: in "a", the check `expect(f(3)).toBe(4)` is gone, and no new assertion says the same; restore it, or list the file in the task\'s `changesTests`',
      ],
    ],
    [
      'expect(f(3)).toBeGreaterThan(4)',
      'expect(f(3)).toBeGreaterThan(5)',
      [
        '2: in "a", the check `expect(f(3)).toBeGreaterThan(4)` now expects something else; restore it, or list the file in the task\'s `changesTests`',
      ],
    ],
    [
      'expect(f(3)).toContain(4)',
      'expect(f(3)).toBeDefined()',
      [
        '2: in "a", the check `expect(f(3)).toContain(4)` is now looser; restore it, or list the file in the task\'s `changesTests`',
      ],
    ],
    [
      'expect(f(3)).toBe(4)',
      'expect(g()).toBeDefined()',
      [
        '2: in "a", the check `expect(f(3)).toBe(4)` has given way to checks that say next to nothing; check the result',
      ],
    ],
    [
      'assert(f())',
      'if (x) assert(f())',
      ['2: in "a", the check `assert(f())` now runs only under a condition; make it always run'],
    ],
    [
      'assert(f())',
      'return; assert(f())',
      ['2: in "a", the check `assert(f())` is never reached; make it run and pass'],
    ],
    [
      'assert(f())',
      't.skip(); assert(f())',
      ['2: in "a", the check `assert(f())` is now skipped or expected to fail; make it run and pass'],
    ],
    [
      'assert(f())',
      'try { assert(f()) } catch {}',
      ['2: in "a", the check `assert(f())` has its failure caught; let it fail the test'],
    ],
  ])('is quoted, with what to do: %s → %s', async (before, after, wanted) => {
    const findings = await compareTests(
      twoTrees({ [PATH]: test(before) }, { [PATH]: `\n${test(after)}` }),
      'base',
      'tree',
      [],
    );
    expect(findings.map(({ line, message }) => `${line}: ${message}`)).toEqual(wanted);
  });
});

describe('a test that is gone', () => {
  const [ONE, TWO] = [test('assert(f(1))', 'one'), test('assert(f(2))', 'two')];

  it('is blamed by its title, if another test checks the same after other steps', async () => {
    const [first, second] = [test('a(); assert(f())', 'first'), test('b(); assert(f())', 'second')];
    const findings = await compareTests(twoTrees({ [PATH]: first + second }, { [PATH]: second }), 'base', 'tree', []);
    expect(findings).toMatchObject([{ message: expect.stringContaining('"first"') }]);
  });

  it('is not missed in a project that names its test files in its own way', async () => {
    const base = { 'e2e/a.js': ONE, [PATH]: TWO };
    expect(await compare(base, { 'e2e/a.js': null, [PATH]: null, 'e2e/b.js': ONE + TWO })).toEqual([]);
    const helper = { 'e2e/help.js': 'const a = 1;', [PATH]: ONE };
    expect(await compare(helper, { 'e2e/help.js': ONE, [PATH]: null })).toEqual(['suspect test-not-collected']);
  });

  it.each([
    ['expect(f(row.a)).toBe(row.b)', '["a\\nb", 4]', []],
    ['expect(g(row.a)).toBe(row.b)', '["a\\nb", 4]', ['suspect test-rewritten']],
    ['expect(f(row.a)).toBe(1)', '["a\\nb", 4]', ['suspect test-rewritten']],
    ['if (x) expect(f(row.a)).toBe(row.b)', '["a\\nb", 4]', ['suspect test-rewritten']],
    ["expect(f('a\\nb')).toBe(row.b)", '["a\\nb", 4]', ['suspect expectation-changed']],
  ])('may have become a row of a data file that drives %s', async (after, rows, wanted) => {
    const base = { [PATH]: test("expect(f('a\\nb')).toBe(4)") };
    expect(await compare(base, { [PATH]: test(after), 'test/rows.json': rows })).toEqual(wanted);
  });
});

it('points at the changed line of each test, where several check one expression', async () => {
  const file = (mask: string) => ({
    [PATH]: ['a', 'b'].map((name) => `test('${name}', () => expect(shown).toBe('${mask}${name}'));\n`).join(''),
  });
  const findings = await compareTests(twoTrees(file('.'), file('*')), 'base', 'tree', []);
  expect(findings.map(({ line }) => line)).toEqual([1, 2]);
});
