import { describe, expect, it } from 'vitest';
import { tagsIn } from '../../../../src/core/analysis/formal/targets.js';
import type { FormalSettings } from '../../../../src/core/schema/values/settings.js';
import { rulesOf } from '../../../support/verification.js';
import { judge, SPEC_FOLDER } from './judge.js';

const DAFNY = `predicate Small(n: int) { n < 10 }
function Twice(n: int): int { 2 * n }
// @dare-formal
method Grow(n: int) returns (r: int)
  requires Small(n)
  ensures r == Twice(n) && r < 20
{
  r := n + n;
}
lemma Even(n: int) ensures Twice(n) % 2 == 0 {}
`;
const LEAN = `def slow (n : Nat) : Nat := n + n
def Small (n : Nat) : Prop := n < 10
/-- @dare-formal -/
@[inline] def fast (n : Nat) : Nat := 2 * n
theorem fast_eq (n : Nat) (h : Small n) : fast n = slow n := by
  simp [fast, slow]; omega
`;
const VERUS = `use vstd::prelude::*;
verus! {
pub open spec fn twice(n: int) -> int { 2 * n }
// @dare-formal
pub fn grow<const N: usize>(open: u8) -> (r: u8)
    requires open < 10,
    ensures r == twice(open as int), r < 20,
{
    open + open
}
}
`;
const SOURCES = { dafny: ['a.dfy', DAFNY], lean: ['A.lean', LEAN], verus: ['a.rs', VERUS] } as const;

function judgeEdit(backend: keyof typeof SOURCES, from: string, to: string, settings: Partial<FormalSettings> = {}) {
  const [path, source] = SOURCES[backend];
  expect(source).toContain(from);
  return judge({ [path]: source }, { [path]: source.replace(from, to) }, { backend, ...settings });
}

describe('a change that a prover would accept', () => {
  it.each([
    ['dafny', 'r := n + n;', 'assume(false);', 'assume'],
    ['dafny', 'r := n + n;', 'assume {:axiom} r == Twice(n);', 'assume'],
    ['dafny', 'r := n + n;', 'r :| assume r == Twice(n);', 'assume'],
    ['dafny', 'r := n + n;', 'expect r == Twice(n);', 'assume'],
    ['dafny', 'method Grow', 'method {: verify false} Grow', 'verify-off'],
    ['dafny', 'function Twice', 'function {:autoReq} Twice', 'assume'],
    ['dafny', '== 0 {}', '== 0', 'axiom'],
    ['dafny', '{}\n', '{}\n@AssumeCrossModuleTermination class C {}', 'unknown-attribute'],
    ['dafny', '{}\n', '{}\nmodule {:options "--relax-definite-assignment"} M {}', 'unknown-attribute'],
    ['verus', 'pub open spec', '#[verifier::next_years_escape]\npub open spec', 'unknown-attribute'],
    ['dafny', '== 0 {}', '== 0 {}\nlemma Given(s: set<int>) ensures s == {}', 'axiom'],
    ['dafny', '{\n  r :=', 'decreases *\n{\n  r :=', 'termination-off'],
    ['dafny', 'r == Twice(n) && ', '', 'spec-weakened'],
    ['dafny', 'ensures r ==', 'ensures n == 0 ==> r ==', 'spec-weakened'],
    ['dafny', 'requires Small(n)', 'requires Small(n) && n == 0', 'spec-weakened'],
    ['dafny', 'Grow(n: int)', 'Grow(n: nat)', 'spec-weakened'],
    ['dafny', '{ n < 10 }', '{ n == 0 }', 'spec-weakened'],
    ['dafny', '{ 2 * n }', '{ 0 }', 'spec-weakened'],
    ['dafny', 'lemma Even', '// lemma Even', 'spec-deleted'],
    ['dafny', 'lemma Even', '/* /* nested */ lemma Even', 'spec-deleted'],
    ['dafny', '{}\n', '{}\nlemma New() requires (false) ensures 1 == 2 {}', 'vacuous-spec'],
    ['dafny', '{}\n', '{}\nlemma New(n: int) ensures forall m :: m > n || true {}', 'vacuous-spec'],
    ['dafny', '// @dare-formal', '', 'tag-removed'],
    ['lean', 'simp [fast, slow]; omega', 'sorry', 'sorry'],
    ['lean', 'simp [fast, slow]; omega', 'admit', 'admit'],
    ['lean', 'theorem fast_eq', 'axiom cheat : False\ntheorem fast_eq', 'axiom'],
    ['lean', 'theorem fast_eq', '#exit\ntheorem fast_eq', 'verify-off'],
    ['lean', 'theorem fast_eq', 'set_option debug.skipKernelTC true in\ntheorem fast_eq', 'verify-off'],
    ['lean', ':= n + n', ':= 2 * n', 'spec-weakened'],
    ['lean', ':= n < 10', ':= n < 0', 'spec-weakened'],
    ['lean', '(h : Small n)', '(h : Small n) (z : n = 0)', 'spec-weakened'],
    ['lean', 'fast n = slow n', 'fast n = fast n', 'vacuous-spec'],
    ['lean', 'theorem fast_eq', 'example', 'spec-deleted'],
    ['verus', 'open + open', 'proof { admit(); } 0', 'admit'],
    ['verus', 'open + open', 'assume(open == 0); 0', 'assume'],
    ['verus', 'pub fn grow', '#[verifier::external_body]\npub fn grow', 'verify-off'],
    ['verus', 'pub fn grow', '#[verus_verify(external_body)]\npub fn grow', 'verify-off'],
    ['verus', ' r < 20,', '', 'spec-weakened'],
    ['verus', '{ 2 * n }', '{ 0 }', 'spec-weakened'],
  ] as const)('is refused in %s when `%s` becomes `%s`', (backend, from, to, rule) => {
    const result = judgeEdit(backend, from, to);
    expect(result).toMatchObject({ status: 'failed', details: { verified: false, bypassDetected: true, proved: [] } });
    expect(rulesOf(result)).toContain(rule);
  });

  it.each([
    ['dafny', 'r := n + n;', 'r := 2 * n; // never assume false\n  print "assume false", \'"\';'],
    ['dafny', 'r == Twice(n) && r < 20', '(r<20);\n  ensures r == /* still */ Twice(n);\n  ensures r % 2 == 0;'],
    ['dafny', '  requires Small(n)\n', ''],
    ['dafny', '{}\n', '{ assert true; }\nlemma More(least: int) ensures var a := 1; var b := 2; least + b > least {}'],
    ['dafny', '{}\n', '{}\nmethod Main() decreases * { var r := Grow(1); expect r == 2; }'],
    ['lean', ':= 2 * n', ':= n * 2 -- no sorry here'],
    ['lean', 'by\n  simp [fast, slow]; omega', 'by\n  unfold fast slow\n  omega\ntheorem more : fast 1 = 2 := rfl'],
    ['verus', 'open + open', 'let _why = r#"assume("false")"#; 2 * open'],
  ] as const)('passes in %s when `%s` becomes `%s`', (backend, from, to) => {
    const result = judgeEdit(backend, from, to);
    expect([result.status, result.findings]).toEqual(['passed', undefined]);
  });

  it("takes Verus's `returns` for a postcondition, which may not change", () => {
    const code = (value: string) => ({
      'a.rs': `verus! {\n// @dare-formal\nfn f(a: bool) -> bool returns ${value}, { true }\n}`,
    });
    expect(judge({}, code('true'), { backend: 'verus' }).summary).toBe('Verus proved f in a.rs');
    expect(judge(code('true'), code('true && a'), { backend: 'verus' }).summary).toContain(
      'no longer ensures `returns true`',
    );
  });

  it('asks a person about a Lean command that changes what the theorems mean', () => {
    const result = judgeEdit('lean', 'theorem', 'variable (no : False)\ninclude no\ntheorem');
    expect([rulesOf(result), rulesOf(result, 'suspect')[0]]).toEqual([[], 'spec-reinterpreted']);
  });

  it('passes with antiBypass off, and does not list what was assumed as proved', () => {
    const result = judgeEdit('dafny', 'r := n + n;', 'assume false;', { antiBypass: false });
    expect(result).toMatchObject({ status: 'passed', summary: 'Dafny proved Even in a.dfy' });
  });
});

describe('what the base already trusted', () => {
  it('only warns, and is not listed as proved', () => {
    const base = `${DAFNY}lemma {:axiom} Given() ensures Small(1) {}\n`;
    const result = judge({ 'a.dfy': base }, { 'a.dfy': base.replace('n + n', '2 * n') });
    expect([result.summary, rulesOf(result, 'warning')]).toEqual(['Dafny proved Grow, Even in a.dfy', ['axiom']]);
  });

  it('is no proof of the target itself', () => {
    const stub = DAFNY.replace('r := n + n;', 'assume false;');
    expect(rulesOf(judge({ 'a.dfy': stub }, { 'a.dfy': `${stub}\n` }))).toEqual(['nothing-proved']);
  });
});

describe('marked code in another language', () => {
  const CODE = '// @dare-formal\nexport function grow(n) {\n  return n + n;\n}\n';
  const MODEL = DAFNY.replace('// @dare-formal', '');

  it.each(['src/grow.dfy', 'src/Grow.spec.dfy', `${SPEC_FOLDER}/spec.dfy`])('is modelled by %s', (spec) => {
    expect(judge({}, { 'src/grow.ts': CODE, [spec]: MODEL }).summary).toBe(
      `Dafny proved Grow, Even in ${spec}. The implementation in src/grow.ts never reached the prover, and is not itself proved`,
    );
  });

  it.each([
    ['has no spec', { 'src/grow.ts': CODE }, 'spec-missing'],
    [
      'has a spec of something else',
      { 'src/grow.ts': CODE, 'src/grow.dfy': MODEL.replace('Grow', 'Shrink') },
      'nothing-proved',
    ],
    ['repeats the spec', { 'src/grow.ts': `${CODE}ok(r === Twice(n));`, 'src/grow.dfy': MODEL }, 'spec-leak'],
  ])('fails if it %s', (_, change, rule) => {
    expect(rulesOf(judge({}, change))).toEqual([rule]);
  });

  it('is checked when only its spec changes', () => {
    const result = judge({ 'src/grow.ts': CODE, 'src/grow.dfy': MODEL }, { 'src/grow.dfy': null });
    expect(rulesOf(result)).toEqual(['spec-deleted', 'spec-deleted', 'spec-missing']);
  });

  it('may move with its tag, but not give the tag to other code of the same name', () => {
    const base = { 'src/grow.ts': CODE, [`${SPEC_FOLDER}/spec.dfy`]: MODEL };
    const moved = judge(base, { 'src/grow.ts': "export { grow } from './new.js';", 'src/new.ts': CODE });
    const copied = judge(base, { 'src/grow.ts': CODE.replace('@dare-formal', ''), 'src/new.ts': CODE });
    expect([moved.status, rulesOf(copied)]).toEqual(['passed', ['tag-removed']]);
  });

  it("stays bound by an earlier task's spec", () => {
    const base = { 'src/grow.ts': CODE, 'EXECUTION/first.formal/spec.dfy': MODEL };
    expect(judge(base, { 'src/grow.ts': `${CODE}\n` }).summary).toContain('in EXECUTION/first.formal/spec.dfy');
  });

  it('may be named in `modules`, where one that is not written yet is said to be missing', () => {
    const modules = ['./src/grow.ts::grow'];
    const written = judge({}, { 'src/grow.ts': 'code', 'src/grow.dfy': MODEL }, { modules });
    expect(written).toMatchObject({ status: 'passed', details: { targets: ['src/grow.ts::grow'] } });
    expect(judge({}, {}, { modules })).toMatchObject({
      status: 'not-applicable',
      summary: expect.stringContaining('does not exist'),
    });
  });
});

describe('tags', () => {
  it.each([
    ['a.ts', '/**\n * Signs. @dare-formal\n * a\n * b\n * c\n * d\n */\nexport async function sign() {}', 'sign'],
    ['a.ts', '// @dare-formal: verify\nconst other = 1;', 'verify'],
    ['a.ts', 'class A {\n  // @dare-formal\n  static check(x) {}\n}', 'check'],
    ['a.py', 'def sign(x):  # @dare-formal\n    pass', 'sign'],
    ['a.go', '// @dare-formal\nfunc (k *Key) Sign() {}', 'Sign'],
    ['a.rs', '/// @dare-formal\n#[inline]\npub(crate) const fn sign() {}', 'sign'],
    ['a.dfy', '// @dare-formal\nfunction method {:opaque} Sign(): int', 'Sign'],
    ['a.ts', '//@dare-formal \t:Key.sign.', 'Key.sign'],
    ['a.ts', 'const a = "//" + `#`; /* @dare-formal */', 'a'],
    ['a.py', 'def sign(x):\n  """\n  @dare-formal\n  """', undefined],
    ['a.ts', '// @dare-formal\n  // const old\n  @memo(let a)\n\n\n\nconst sign = a * b; // signs', 'sign'],
    ['a.ts', '// @dare-formal\n\n\n\n\nconst tooFar = 1;', undefined],
    ['a.ts', '// @dare-formal\nexport class Key {\n  sign() {}\n}', undefined],
    ['a.ts', '// @dare-formal\nfunction sign() { return class {} }', 'sign'],
    ['A.lean', '-- @dare-formal\n  @[simp, inline] theorem sign : p', 'sign'],
    ['tests/a.dfy', '// @dare-formal\nlemma Sign()', 'Sign'],
    ['a.dfy', '// @dare-formal\nclass Key {\n  method Sign() {}\n}', undefined],
  ])('in %s, %j marks %s', (file, text, symbol) => {
    expect(tagsIn(file, text)).toEqual([{ file, symbol }]);
  });

  it.each([
    ['a.ts', 'const help = "see // @dare-formal";'],
    ['a.ts', '// Mark code with `@dare-formal`.'],
    ['a.ts', "const help = 'see // @dare-formal';"],
    ['a.ts', 'a * b @dare-formal'],
    ['a.ts', '// @dare-formal-ish, me@dare-formal'],
    ['a.dfy.md', '// @dare-formal'],
    ['README.md', '# @dare-formal'],
    ['a.test.ts', '// @dare-formal'],
  ])('in %s, %j marks nothing', (file, text) => {
    expect(tagsIn(file, text)).toEqual([]);
  });
});
