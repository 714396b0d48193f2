// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { describe, expect, it } from 'vitest';
import { words } from '../snippets.js';
import { checks } from './checks.js';

describe('an assertion', () => {
  it.each([
    [
      'x equal 1',
      'expect(x).toBe(1); expect(x).to.eql(1); expect(x).to.eq(1); expect.soft(x).toStrictEqual(1); t.expect(x).toEqual(1)',
    ],
    [
      'x equal 1',
      'assert.deepEqual(1, x); t.is(x, 1); t.deepEqual(x, 1); t.equal(x, 1); t.assert.equal(x, 1); chai.assert.equal(x, 1); Assert.assertEquals(1, x)',
    ],
    [
      'x equal 1',
      'assert.Equalf(t, 1, x); require.EqualValues(tb, 1, x); is.Equal(x, 1); check_equal(x, 1); verifySame(x, 1); Equal(t, x, 1)',
    ],
    [
      'x equal 1',
      "assert(x === 1); assert(!(x !== 1)); assert.isFalse(x != 1); assert(isEqual(x, 1)); assert(x.equals(1)); assert(cmp.Diff(1, x) === '')",
    ],
    [
      'x equal 1',
      'self.assertListEqual(x, 1); self.assertIs(x, 1); unittest.assertEqual(x, 1); prop_assert_eq(x, 1); debug_assert_eq(x, 1); mustEqual(x, 1)',
    ],
    [
      'x unequal 1',
      'expect(x).not.toBe(1); assert.notEqual(x, 1); assert_ne(x, 1); t.not(x, 1); self.assertIsNot(x, 1); assert(!x.equals(1)); is.NotEqual(x, 1); NotEqual(t, x, 1)',
    ],
    [
      'x equal true',
      'assert(x); assert.ok(x); assert.strict(x); expect(x).toBeTruthy(); expect(x).to.be.true; assert(x === true); assert(x !== false); expect(x).not.toBeFalsy()',
    ],
    [
      'x equal false',
      'assert(!x); expect(x).toBeFalsy(); assert.notOk(x); assert(x === false); assert(x !== true); self.assertFalse(x)',
    ],
    [
      'x equal null',
      'expect(x).toBeNull(); expect(x).toBeUndefined(); self.assertIsNone(x); require.NoError(t, x); is.NoError(x); assert.ifError(x); expect(x).not.toBeDefined()',
    ],
    [
      'x unequal null',
      'expect(x).toBeDefined(); assert.Error(t, x); expect(x).to.exist; assert.exists(x); self.assertIsNotNone(x)',
    ],
    [
      'x bound:> 1',
      'expect(x).toBeGreaterThan(1); self.assertGreater(x, 1); expect(x).to.be.above(1); assert(1 < x); assert(!(x <= 1)); expect(x).not.toBeLessThanOrEqual(1)',
    ],
    [
      'x bound:>= 1',
      'expect(x).toBeGreaterThanOrEqual(1); self.assertGreaterEqual(x, 1); expect(x).to.be.at.least(1); assert(1 <= x); assert(!(x < 1))',
    ],
    ['x bound:< 1', 'expect(x).toBeLessThan(1); self.assertLess(x, 1); assert(1 > x); assert(!(x >= 1))'],
    ['x bound:<= 1', 'expect(x).toBeLessThanOrEqual(1); self.assertLessEqual(x, 1); assert(1 >= x); assert(!(x > 1))'],
    [
      'len(x) equal 2',
      'expect(x).toHaveLength(2); assert.lengthOf(x, 2); self.assertCount(2, x); assert.Len(t, x, 2); expect(x.length).toBe(2)',
    ],
    [
      'x close 1',
      'expect(x).toBeCloseTo(1); expect(x).toBeCloseTo(1, 2); self.assertAlmostEqual(1, x); assert.InDelta(t, 1, x, 0.011); assert(x === approx(1)); assert(Math.abs(x - 1) < 0.01); assert((x - 1).abs() <= 0.01); assert(isclose(x, 1))',
    ],
    [
      'x rough 1',
      'expect(x).toBeCloseTo(1, 1); assert.InDelta(t, 1, x, 0.02); assert(x === approx(1, 0.5)); assert(Math.abs(x - 1) < 0.5); assert(isclose(x, 1, 0.5))',
    ],
    [
      'x contains "a"',
      "expect(x).toContain('a'); assert.Contains(t, x, 'a'); expect(x).to.include('a'); assert.includes(x, 'a'); self.assertIn('a', x); assert('a' in x); assert(x.includes('a')); assert(strings.Contains(x, 'a')); expect(x).toEqual(expect.stringContaining('a'))",
    ],
    ['x contains:not "a"', "expect(x).not.toContain('a'); assert(!('a' in x)); assert(!x.includes('a'))"],
    [
      'x matches "a"',
      "expect(x).toMatch(/a/); assert.Matches(x, 'a'); self.assertRegex(x, 'a'); assert.Regexp(t, /a/, x); assert(/a/.test(x))",
    ],
    ['x matches:not "a"', 'assert.doesNotMatch(x, /a/); assert(!/a/.test(x))'],
    [
      'x type T',
      'expect(x).toBeInstanceOf(T); self.assertIsInstance(x, T); expect(x).to.be.a(T); expect(x).to.be.an(T); assert.typeOf(x, T); assert.IsType(x, T); assert(x instanceof T); assert(isinstance(x, T)); assert(typeof x === T); assert(type(x) === T)',
    ],
    [
      'f(1) throws ["a"]',
      "expect(() => f(1)).toThrow('a'); expect(() => { g(); f(1); }).toThrowError(/a/); assert.throws(() => f(1), /a/); expect(f(1)).rejects.toEqual('a'); t.throws(() => f(1), 'a'); t.throwsAsync(f(1), 'a'); self.assertRaises('a', f, 1)",
    ],
  ])('says %s, whichever library spells it: %s', async (says, text) => {
    expect(await checks('js', text)).toEqual(text.split(/(?<=\)|true|exist); (?!f\(|\})/).map(() => says));
  });

  it.each([
    [
      'js',
      'assert(a && b); assert(a || b); assert(!(a || b)); assert(!(a && b)); assert(a + b)',
      [
        'a equal true',
        'b equal true',
        '(a || b) either true',
        'a equal false',
        'b equal false',
        '(a && b) either false',
        '(a + b) equal true',
      ],
    ],
    [
      'js',
      'assert([y] === x); assert(`${y}` === x); assert(Some(y) === x); assert(WANT_A === x); assert(y === x); assert([y] === [x]); assert(isOk(y) === x); assert(Okay(y) === x)',
      [
        'x equal [y]',
        'x equal template(y)',
        'x equal Some(y)',
        'x equal WANT_A',
        'y equal x',
        '[y] equal [x]',
        'isOk(y) equal x',
        'Okay(y) equal x',
      ],
    ],
    [
      'js',
      'expect(x).toEqual(expect.any(T)); expect(x).toEqual(expect.anything()); assert(x === ANY); assert(x === MANY); assert(x === ANYONE)',
      ['x type expect.any(T)', 'x type expect.anything()', 'x type ANY', 'x equal MANY', 'x equal ANYONE'],
    ],
    [
      'js',
      'assert(x === my.expect.arrayContaining(1)); assert(x === expect.aMatchingB(1)); assert(-x === 1); assert(x < true)',
      ['x equal my.expect.arrayContaining(1)', 'x equal expect.aMatchingB(1)', '-x equal 1', 'x bound:< true'],
    ],
    [
      'js',
      "assert(Diff(a, b) === 'x'); assert(Diff(a) === ''); assert(diff(a, b) === '')",
      ['Diff(a, b) equal "x"', 'Diff(a) equal ""', 'diff(a, b) equal ""'],
    ],
    [
      'js',
      'assert(abs(a - b) > 1); assert(abs(a + b) < 1); assert(fabs(a - b) < 1); assert(absent(a - b) < 1); assert(abs(a) < 1)',
      [
        'abs((a - b)) bound:> 1',
        'abs((a + b)) bound:< 1',
        'fabs((a - b)) bound:< 1',
        'absent((a - b)) bound:< 1',
        'abs(a) bound:< 1',
      ],
    ],
    [
      'js',
      'assert(!isclose(x, 1)); assert([1].includes(x)); assert(r.test(x)); assert(/a/.exec(x)); assert(valid(x)); assert(!(x instanceof T))',
      [
        'isclose(x, 1) equal false',
        '[1].includes(x) equal true',
        'r.test(x) equal true',
        'RegExp("a").exec(x) equal true',
        'valid(x) equal true',
        'x type:not T',
      ],
    ],
    [
      'js',
      'assert(unEqual(a, b)); assert(Equality(a, b)); assert(notincludes(a, b)); assert(includesAll(a, b))',
      [
        'unEqual(a, b) equal true',
        'Equality(a, b) equal true',
        'notincludes(a, b) equal true',
        'includesAll(a, b) equal true',
      ],
    ],
    [
      'js',
      'expect(f).toHaveBeenCalledWith(1, 2); expect(f).not.toHaveBeenCalled(); send.assert_called_with(1); assert.fail(); expect(x)',
      ['f other:havebeencalledwith [1, 2]', 'f other:not havebeencalled []', 'send other:calledwith [1]'],
    ],
    [
      'js',
      "expect(() => f()).not.toThrow(); assert.ErrorIs(t, e, E); assert.NotErrorIs(t, e, E); assert.equal(b, t); assertEqual(t, x, 1); expect(x, 'why').toBe(1)",
      ['f() unequal []', 'Is(e, E) equal true', 'Is(e, E) equal false', 'b equal t', 'x equal 1', 'x equal 1'],
    ],
    [
      'js',
      "require.resolve('a'); Equal(a, b); my.t.is(a, 1); t.isolated(a); reassert(a); my.expect(a).toBe(1); expected(a).toBe(1); my.is.Equal(a, 1); is.Equally(a, 1)",
      [],
    ],
    [
      'js',
      'recheckEqual(a, 1); checkEquality(a, 1); my.Equal(t, a, 1); Equally(t, a, 1); Equal(at, a, 1); Equal(ta, a, 1); assertive.run(a); praises(a); raisesPay(a)',
      [],
    ],
    [
      'py',
      'self.assertAlmostEqual(x, 1, delta=0.5)\nself.assertAlmostEqual(x, 1, places=3)\nassert x == approx(1, abs=0.5)',
      ['x rough 1', 'x close 1', 'x rough 1'],
    ],
    [
      'py',
      "self.assertRaisesRegex(E, 'a', f, 1, k=2)\nwith pytest.raises(E, match='a'):\n  g()\n  y = f(1)\nwith warns(W): f(2)",
      ['f(1) throws [E, "a"]', 'f(1) throws [E, "a"]', 'f(2) other:warns []'],
    ],
    [
      'php',
      "class ATest { function testA() { $this->expectException(E::class); $this->expectExceptionMessage('a'); f(1); } }",
      ['f(1) throws [E.class]', 'f(1) throws ["a"]'],
    ],
  ])('is read for what it says: %s %j', async (language, text, wanted) => {
    expect(await checks(language, text)).toEqual(wanted);
  });

  it.each(
    words(
      't.Error t.Errorf tb.Fatal tt.Fatalf t.Fail testing.FailNow fail self.fail require.Fail assert.Failf expect.unreachable',
    ),
  )('may be a branch that calls %s', async (fails) => {
    expect(await checks('js', `if (x !== 1) ${fails}(); if (y === 2) g(); else ${fails}();`)).toEqual([
      'x equal 1',
      'y equal 2',
    ]);
  });

  it.each(words('fmt.Errorf t.Errors t.Log'))('is no branch that calls %s', async (other) => {
    expect(await checks('js', `if (x !== 1) ${other}()`)).toEqual([]);
  });
});
