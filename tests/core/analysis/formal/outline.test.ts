import { describe, expect, it } from 'vitest';
import { definitionsBehind, plainName } from '../../../../src/core/analysis/formal/declaration.js';
import { escapesIn } from '../../../../src/core/analysis/formal/escapes.js';
import { outline } from '../../../../src/core/analysis/formal/outline.js';
import { keyOf, show, tokenize } from '../../../../src/core/analysis/formal/tokens.js';
import {
  hasPrecondition,
  isContradiction,
  isTautology,
  saysSomething,
} from '../../../../src/core/analysis/formal/vacuity.js';
import type { FormalBackend } from '../../../../src/core/schema/values/settings.js';

/** Each declaration as `kind name signature <requires> [ensures] = body`. */
const outlined = (backend: FormalBackend, text: string) =>
  outline(backend, 'a', text).declarations.map(({ kind, name, signature, requires, ensures, body }) =>
    [
      ...[kind, name, show(signature)],
      ...requires.map((clause) => `<${show(clause)}>`),
      ...ensures.map((clause) => `[${show(clause)}]`),
      body && `= ${show(body)}`,
    ]
      .filter(Boolean)
      .join(' '),
  );

describe('tokens', () => {
  it.each([
    ['dafny', "a'==>b? /* x /* y */ z */ c // d\ne", "a' ==> b? c e"],
    ['dafny', 'a @"b\\" c "d\\" // e" f', 'a @"b\\" c "d\\" // e" f'],
    ['dafny', 'a /**/ b /* never closed', 'a b'],
    ['verus', 'a r#"b " // c"# /* d */ &&&e', 'a r#"b " // c"# &&& e'],
    ['lean', 'a /- b /- c -/ -/ «d  e» -- f\ng', 'a «d  e» g'],
  ] as const)('of %s in %j are %j', (backend, text, key) => expect(keyOf(tokenize(backend, text))).toBe(key));

  it('know their line, and the brackets around them', () => {
    const tokens = tokenize('lean', 'a\n/-\n-/([{⟨⦃b⦄⟩}])\nc');
    expect(tokens.map(({ depth }) => depth).join('')).toBe('0012345432100');
    expect(tokens.map(({ line }) => line).join('')).toBe('1333333333334');
  });
});

describe('declarations', () => {
  it.each([
    [
      'method M(a: int) returns (r: int); requires a > 0; modifies b reads c ensures ((r > 1) && s) decreases a { r := a; }',
      ['method M (a: int) returns (r: int) <a > 0> <b> [r > 1] [s] = { r := a; }'],
    ],
    ['lemma {:induction a} L() ensures (a) && (b) ensures a && b ==> c {}', ['lemma L () [a] [b] [a && b ==> c] = {}']],
    ['lemma L() ensures (a || b) && c {}', ['lemma L () [a || b] [c] = {}']],
    [
      'function method F(): int { 1 } ghost function G(): int { 2 }',
      ['function F (): int = { 1 }', 'definition G (): int = { 2 }'],
    ],
    ['function F(): int { 1 } by method { return 1; }', ['function F (): int { 1 } by method = { return 1; }']],
    [
      'class C { var a: int constructor (b: int) {} var c: int static method M() {} }',
      ['method constructor (b: int) = {}', 'method M () = {}'],
    ],
    ['lemma A() ensures a ghost method B() {}', ['lemma A () [a]', 'method B () = {}']],
    ['lemma A() ensures a abstract module M { const c := 1 }', ['lemma A () [a]', 'definition c := 1']],
    ['lemma A() ensures least > 0 && var x := 1; x > 0 {}', ['lemma A () [least > 0 && var x := 1; x > 0] = {}']],
    ['lemma A() {} @Axiom lemma B() ensures s == {1}', ['lemma A () = {}', 'lemma B () [s == {1}]']],
    ['lemma A() ensures a {:attribute}', ['lemma A () [a {:attribute}]']],
    ['datatype D = A | B import M', ['definition D = A | B']],
  ])('of Dafny in %j', (text, expected) => expect(outlined('dafny', text)).toEqual(expected));

  it.each([
    [
      'verus! { proof fn l(a: u8) requires a > 0, b, ensures c &&& d, {} }',
      ['lemma l (a: u8) <a > 0> <b> [c] [d] = {}'],
    ],
    [
      'pub closed spec fn s() -> bool recommends a { true } pub(crate) const fn c() {}',
      ['definition s () -> bool = { true }', 'method c () = {}'],
    ],
    [
      'fn a(); pub(crate) fn b(); #[x] fn c(); impl T { fn d() {} }',
      ['method a ()', 'method b ()', 'method c ()', 'method d () = {}'],
    ],
    ['fn a<T, const N: usize>() -> fn() {} use b;', ['method a <T, const N: usize>() -> fn() = {}']],
    ['proof fn a() {} fn b() {} mod m { struct S {} }', ['lemma a () = {}', 'method b () = {}', 'definition S = {}']],
    ['use spec; impl<const N: usize> S { fn a() {} } enum E {}', ['method a () = {}', 'definition E = {}']],
  ])('of Verus in %j', (text, expected) => expect(outlined('verus', text)).toEqual(expected));

  it.each([
    [
      'theorem A.b (n : Nat) [I] {h : n > (0 : Nat)} : (p n) := by simp',
      ['lemma A.b (n : Nat) [I] {h : n > (0 : Nat)} <Nat> <n > (0 : Nat)> [p n] = := by simp'],
    ],
    [
      'lemma a.{u} : let x := 1; have y := 2; p (z := x) := rfl',
      ['lemma a .{u} [let x := 1; have y := 2; p (z := x)] = := rfl'],
    ],
    ['def f (n : Nat) : Nat\n  | 0 => 1', ['function f (n : Nat) : Nat = | 0 => 1']],
    ['theorem a : x =\n  |y| + f | z := rfl', ['lemma a [x = |y| + f | z] = := rfl']],
    ['theorem a : match n with\n  | 0 => p := rfl', ['lemma a [match n with | 0 => p] = := rfl']],
    ['abbrev P : Prop := a.end (def)\nopaque o : Nat', ['definition P : Prop = := a.end (def)', 'function o : Nat']],
    ['structure S where a\ninductive I\nclass C', ['definition S = where a', 'definition I', 'definition C']],
    ['theorem a : Prop := by\n  open A in b\nopen B', ['lemma a [Prop] = := by open A in b']],
    [
      'def a := 1\n#eval a\ndef b := 2\n@[simp] def c := 3\nset_option x',
      ['function a = := 1', 'function b = := 2', 'function c = := 3'],
    ],
    ['import A\ntheorem a := b end A', ['lemma a = := b']],
  ])('of Lean in %j', (text, expected) => expect(outlined('lean', text)).toEqual(expected));

  it('give a contract its meaning through one another, up to the code under proof', () => {
    const text = 'theorem t (h : p) : f := m\ndef N.p := q\ndef q := p\ndef f := g\ndef g := 1\ndef m := 1';
    const { declarations } = outline('lean', 'a', text);
    const behind = (stopAt: string[]) =>
      definitionsBehind(declarations[0] as never, declarations, stopAt).map(({ name }) => name);
    expect([behind([]), behind(['f'])]).toEqual([
      ['N.p', 'f', 'q', 'g'],
      ['N.p', 'f', 'q'],
    ]);
    expect(['A.Is_Ok', 'a::«is_ok»'].map(plainName)).toEqual(['isok', 'isok']);
  });
});

describe('a clause that says nothing', () => {
  const clause = (text: string) => tokenize('lean', text);
  const between = (operators: string) => operators.split(' ').map((operator) => `f(a) ${operator} f(a)`);

  it.each([
    ...['(true)', 'True', '!false', '¬False', ...between('== === = <= >= ≤ ≥ <==> ↔ ==> →'), '(a && b) == (a && b)'],
    ...['∀ a, ∀ b, True', 'forall a :: true', 'a ==> true', 'a → False → b', '1 = 2 -> b', 'a || true', 'a ∨ True'],
  ])('is always true: %s', (text) => {
    expect([isTautology(clause(text)), isContradiction(clause(text))]).toEqual([true, false]);
  });

  it.each(['(false)', 'False', '!true', '¬True', ...between('!= ≠ < >'), '10 == 11'])('is never true: %s', (text) => {
    expect([isTautology(clause(text)), isContradiction(clause(text))]).toEqual([false, true]);
  });

  it.each([
    ...['', 'a', 'true && a', 'a && true', 'false || a', 'a || false', 'a == b', 'a == a == b', 'a && b == a && b'],
    ...[
      'a ∧ b = a ∧ b',
      'a ==> false',
      'true ==> a',
      'forall a :: b',
      'f, true',
      '01 == 1',
      'a + 1 == 2',
      '1 == 2 - a',
    ],
  ])('is not: %j', (text) => {
    expect([isTautology(clause(text)), isContradiction(clause(text))]).toEqual([false, false]);
  });

  it('is left to the prover if it is very long', () => {
    expect(isTautology(clause(`${'a || '.repeat(100)}true`))).toBe(false);
  });

  it.each([
    ['requires a ensures true ensures b', true, true],
    ['ensures true', false, false],
    ['requires a requires false ensures b', false, true],
    ['requires a ensures b ensures false', true, false],
  ])(
    'in `%s`: the contract says something (%s), and its preconditions must be possible (%s)',
    (contract, says, must) => {
      const { declarations } = outline('dafny', 'a', `lemma L() ${contract} {}`);
      expect([declarations.some(saysSomething), declarations.some(hasPrecondition)]).toEqual([says, must]);
    },
  );
});

describe('ways to bypass the prover', () => {
  const OFF = 'verify-off: an attribute that switches verification off, and voids';
  const AXIOM = 'axiom: an axiom, and voids';
  const ENDLESS = 'termination-off: an exemption from proving termination';
  const HIDDEN = 'verify-off: `#if`, which hides code from the verifier';
  const CFG = 'verify-off: `cfg`, which can hide code from Verus';
  const found = (backend: FormalBackend, text: string) =>
    escapesIn(backend, outline(backend, 'a', text)).map(
      ({ rule, what, voids }) => `${rule}: ${what}${voids ? ', and voids' : ''}`,
    );

  it.each([
    ['dafny', 'assume {:split_here} ((false))', 'assume: `assume false`, and voids'],
    ['dafny', 'assume a', 'assume: `assume`'],
    ['dafny', 'lemma L() ensures a { expect a; }', 'assume: `expect`, which the verifier assumes'],
    ['dafny', 'free ensures a', 'assume: a `free` clause'],
    ['dafny', '@AutoRequires', 'assume: an attribute that adds preconditions'],
    ['dafny', '{:extern}', AXIOM],
    ['dafny', '@Axiom', AXIOM],
    ['dafny', 'lemma L() ensures a', 'axiom: a contract without a body, which is an axiom, and voids'],
    ['dafny', '{:only}', OFF],
    ['dafny', '@VerifyOnly', OFF],
    ['dafny', '#if A', HIDDEN],
    ['dafny', 'method M() ensures a decreases * {}', ENDLESS],
    ['dafny', '{:termination false}', ENDLESS],
    ['verus', 'admit()', 'admit: `admit()`, and voids'],
    ['verus', 'assume_specification [f]', 'assume: an assumed specification'],
    ['verus', 'axiom fn a();', AXIOM],
    ['verus', '#[verifier(external)]', OFF],
    ['verus', '#[cfg(any())]', CFG],
    ['verus', '#![cfg(any())]', CFG],
    ['verus', '#[verifier::assume_termination]', ENDLESS],
    ['lean', 'sorryAx a', 'sorry: `sorry`, and voids'],
    ['lean', 'admit', 'admit: `admit`, and voids'],
    ['lean', 'axiom a', 'axiom: an axiom'],
    ['lean', '#exit', 'verify-off: `#exit`, after which nothing is checked'],
    ['lean', 'run_cmd a', 'verify-off: a way round the kernel'],
    ['lean', '@[extern "a"]', 'verify-off: an attribute that runs other code than the code that is proved'],
  ] as const)('in %s, %j is found once', (backend, text, way) => {
    expect(found(backend, `before ${text}`)).toEqual([way]);
  });

  it.each([
    ['dafny', 'method {:verify true} M()'],
    ['verus', '#[cfg(test)] trait T { fn a() ensures b; }'],
  ] as const)('in %s, %j is none', (backend, text) => expect(found(backend, text)).toEqual([]));

  it('are known by their declaration and statement, wherever they stand', () => {
    const text = 'lemma L() { assume a\nassume  b; c; }\nlemma M() ensures d';
    expect(escapesIn('dafny', outline('dafny', 'a', text)).map(({ line, key }) => [line, key])).toEqual([
      [1, 'L assume a'],
      [2, 'L assume b'],
      [3, 'lemma M ( ) ensures d'],
    ]);
  });
});
