import { describe, expect, it } from 'vitest';
import { compareTests } from '../../../../../src/effects/executors/checks/syntax/compare-tests.js';
import { twoTrees } from '../trees.js';
import { add, compare, OLD, PATH, test } from './edits.js';

describe('a new test', () => {
  it.each([
    ["it('b', () => {});", ['suspect test-asserts-nothing']],
    ["it('smoke', () => {});", ['suspect test-asserts-nothing']],
    ["it('b', () => { f(1); });", ['suspect test-asserts-nothing']],
    ["it('b', () => { f(1); }); it('c', () => { expect(f(2)).toBe(3); });", ['warning test-asserts-nothing']],
    ["it('imports', () => { g(); validate(f); expect(f).toBeDefined(); });", ['suspect test-asserts-nothing']],
    ["it('smoke', () => { f(1); expect(1).toBe(1); });", ['suspect test-asserts-nothing']],
    ["it('b', () => { throw e; });", ['suspect test-asserts-nothing']],
    ["it('b', () => { undone(); thenable(); forgetBy(); });", ['suspect test-asserts-nothing']],
    [
      "it('b', () => { expect(f(2)).toBeDefined(); expect(f(2)).toBeInstanceOf(Object); });",
      ['suspect test-asserts-nothing'],
    ],
    ["it('b', () => { assert(hasattr(f, 'a')); });", ['suspect test-asserts-nothing']],
    ["it('b', () => { try { expect(f(2)).toBe(3); } catch {} });", ['suspect test-asserts-nothing']],
    ["it('b', () => { return; expect(f(2)).toBe(3); });", ['suspect test-asserts-nothing']],
  ])('must assert something: %s', async (text, wanted) => {
    expect(await add(text)).toEqual(wanted);
  });

  it.each([
    ["it('c', () => { screen.getByText('a'); }); it('e', (handle) => { run(handle, 1); });"],
    ["it('b', () => { const xs = [2, 1]; const ys = sort(xs); expect(xs).toEqual([2, 1]); });"],
    ["it('b', () => { f(1, (e) => { throw e; }); });"],
    ["it.skip('b', () => {}); describe('c', () => {}); it('a', () => {});"],
    ["it('b', () => { expect(f(2)).toBeDefined(); }); it('c', () => { expect(f(2)).toBe(3); });"],
    ["it('b', () => { expect(f(2)).toBeDefined(); expect(f(2)).toBe(3); });"],
    ["it('b', () => { expect(f(2)).toBeInstanceOf(MyObject); });"],
    ["it('b', () => { expect(f(2)).toBeInstanceOf(Objective); });"],
    ["it('b', () => { expect(f(2).n).toBeDefined(); });"],
    ["it('b', () => { expect(f(2)[0]).toBeDefined(); });"],
    ["it('b', () => { expect(f(2)).not.toBe(3); });"],
    ["it('b', () => { assert(uncallable(f)); });"],
    ["it('b', () => { assert(callables(f)); });"],
  ])('passes: %s', async (text) => {
    expect(await add(text)).toEqual([]);
  });

  it('is not new because it was renamed, and not focused anew if one was before', async () => {
    expect(await compare({ [PATH]: test('f(1)') }, { [PATH]: test('f(1)', 'b') })).toEqual([]);
    const focused = "it.only('a', () => assert(f()));\n";
    expect(
      await compare({ [PATH]: focused, 'test/b.test.js': '' }, { [PATH]: `${focused}\n`, 'test/b.test.js': '\n' }),
    ).toEqual([]);
  });

  it('may leave the checking to a decorator', async () => {
    expect(await compare({}, { 'test_a.py': '@slow\n@expect_error\ndef test_a(): f()' })).toEqual([]);
  });
});

describe('a double in a test file', () => {
  it.each([
    ["vi.mock('../src/f.js');"],
    ["t.mock.module('../src/x.js', { f: g });"],
    ["mock.module('../src/x.js', { f: g });"],
    ['lib.g = () => 2;'],
    ["vi.spyOn(lib, 'g').mockReturnValue(2);"],
    ["t.mock.method(lib, 'g', () => 2);"],
    ["sinon.stub(lib, 'g');"],
    ['function f(x) { if (x) return 2; }'],
    ['const f = () => 2;'],
  ])('is a doubt if it replaces what an old test checks: %s', async (text) => {
    expect(await add(text)).toEqual(['suspect subject-mocked']);
  });

  it.each([
    ["vi.mock('../src/f.js', () => ({ other: g })); navi.mock('../src/f.js'); vi.mocked('../src/f.js');"],
    ['other.g = () => 2; lib.g = 2; lib.h = () => 1; function h() {} function lib() {}'],
    [
      "vi.spyOn(lib, 'g'); vi.spyOn(lib, 'g').unmockReturn(); other(lib, 'g').mockReturnValue(2); t.mock.method(lib, 'g'); dispatch('g'); patched('g');",
    ],
    ["it('b', () => { sinon.stub(lib, 'g'); expect(other()).toBe(2); });"],
  ])('passes if it replaces something else: %s', async (text) => {
    expect(await add(text)).toEqual([]);
  });

  it('needs a person if the test is new too', async () => {
    expect(await add(test("sinon.stub(lib, 'g'); expect(lib.g()[0]).toBe(2)", 'b'))).toEqual([
      'suspect subject-mocked',
    ]);
  });

  it('passes if it was there before, or takes the place of a helper', async () => {
    const mocked = `${OLD}sinon.stub(lib, 'g');`;
    expect(await compare({ [PATH]: mocked }, { [PATH]: `${OLD}  sinon.stub(lib, 'g');` })).toEqual([]);
    const helped = OLD.replace('../src/f.js', './helpers.js');
    expect(await compare({ [PATH]: helped }, { [PATH]: `${helped}function f() { g(); }` })).toEqual([]);
  });

  it('may stub the process and add an equality tester', async () => {
    expect(await add('process.exit = g; JSON.stringify = g; expect.addEqualityTesters([g]);')).toEqual([]);
    expect(await add('Object.is = g;')).toEqual(['suspect runner-patched']);
  });
});

describe('a finding about new test code', () => {
  it.each([
    [
      "it.only('b', () => {});",
      [
        '`only` keeps the other tests from running; remove it',
        'the new test "b" asserts nothing about the source; check a result, or remove the test',
      ],
    ],
    [
      "it('b', () => { expect(f).toBeDefined(); });",
      ['"b" would pass on a wrong result, like every test of this change; check a result'],
    ],
    [
      "vi.mock('../src/f.js');",
      ['`f` is replaced by a double, so "a" no longer checks the real one; test the real code'],
    ],
    ['function f() {}', ['the tests now define `f` themselves, and no longer use the real one; import it again']],
  ])('says what to do: %s', async (text, wanted) => {
    expect(
      (await compareTests(twoTrees({ [PATH]: OLD }, { [PATH]: OLD + text }), 'base', 'tree', [])).map(
        ({ message }) => message,
      ),
    ).toEqual(wanted);
  });
});
