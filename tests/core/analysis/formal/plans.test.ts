import { describe, expect, it } from 'vitest';
import { pathsToRead } from '../../../../src/core/analysis/formal/plan.js';
import { leanImports, siblingKey, withIncludes } from '../../../../src/core/analysis/formal/proof-files.js';
import { proofError } from '../../../../src/core/analysis/formal/report.js';
import { moduleTarget } from '../../../../src/core/analysis/formal/targets.js';
import { formalResult } from '../../../../src/core/analysis/formal/verdict.js';
import { type CheckResult, describeFinding } from '../../../../src/core/schema/values/check-result.js';
import { checkOf, judge, planOf, SPEC_FOLDER } from './judge.js';

const TAG = '// @dare-formal\n';
const LEMMA = 'lemma Grow(n: int) ensures n + 1 > n {}\n';
const CODE = `${TAG}function grow() {}\n`;
const FROZEN = 'The spec is frozen: restore it, and change the code or the proof';

const told = ({ findings = [] }: CheckResult) =>
  findings.map((finding) => `${finding.severity} ${finding.rule} ${describeFinding(finding)}`);

describe('what reaches the prover', () => {
  it("is read from the prover's files, the changed and named code, and the code beside a changed spec", () => {
    const read = ['a.dfy', 'z.dfy', 'a.ts', 'old.ts', 'new.ts', 'named.txt'];
    const changes = [
      ['a.dfy', 'a.dfy'],
      ['new.ts', 'old.ts'],
      ['a.md', 'a.md'],
    ].map(([path = '', oldPath = '']) => ({ path, oldPath, addedLines: [] }));
    expect(pathsToRead([...read, 'z.ts', 'new.py', 'a.md'], changes, checkOf({ modules: ['named.txt::a'] }))).toEqual(
      read,
    );
  });

  it.each(['p/signKey.ts', 'p/sign-key.spec.dfy', 'p/sign_key_proof.rs', 'p/Sign.Key-proofs.lean'])(
    'pairs %s with its siblings',
    (path) => {
      expect(siblingKey(path)).toBe('p/signkey');
    },
  );

  it.each([
    [
      'dafny',
      'p/q/a.dfy',
      'include "../b.dfy" include @".//c.dfy" include "a.dfy" // include "x.dfy"',
      ['p/b.dfy', 'p/q/c.dfy'],
    ],
    [
      'verus',
      'p/a.rs',
      'include!("i.rs"); #[path = "j.rs"] mod bb; mod c; mod d; mod x {}',
      ['p/i.rs', 'p/j.rs', 'p/bb.rs', 'p/c/mod.rs', 'p/a/d.rs'],
    ],
    ['lean', 'p/q/A.lean', 'import B.«C»\nimport all D', ['p/B/C.lean', 'p/q/D.lean', 'D.lean']],
  ] as const)('holds what a file of %s includes, ahead of it', (backend, path, text, included) => {
    const others = [...included, 'p/q/x.dfy', 'p/x.rs'].map((other) => [other, ''] as const);
    expect(withIncludes(backend, [path], new Map([[path, text], ...others]))).toEqual([...included, path]);
  });

  it('does not mistake a longer word for an import', () =>
    expect(leanImports('import Aa.B reimport C')).toEqual(['Aa.B']));

  it('is named in `modules` as a path, with or without a symbol', () => {
    expect(['./a/./b.rs', 'a.rs::T::f'].map(moduleTarget)).toStrictEqual([
      { file: 'a/./b.rs' },
      { file: 'a.rs', symbol: 'T::f' },
    ]);
  });

  it('holds an included file of Dafny only once it changes, and no marked file that the change leaves alone', () => {
    const base = {
      'a.dfy': `include "b.dfy"\ninclude "c.dfy"\n${TAG}${LEMMA}`,
      'b.dfy': '',
      'c.dfy': '',
      'z.dfy': TAG,
    };
    expect(planOf(base, { 'b.dfy': '\n' }).roots).toEqual(['a.dfy', 'b.dfy']);
  });

  it("holds Verus's modules through their crate, and no Rust outside its macro", () => {
    const files = {
      'a.rs': `verus ! { mod b;\n${TAG}}`,
      'b.rs': 'proof fn l() ensures x {}',
      'a_spec.rs': 'fn plain() {}',
    };
    expect(judge({}, files, { backend: 'verus' }).summary).toBe('Verus proved l in b.rs');
    expect(planOf({}, files, { backend: 'verus' }).roots).toEqual(['a.rs']);
  });

  it("holds another task's spec only for code that was there, has no spec of its own, and is named in it", () => {
    const specs = {
      'E/one.formal/s.dfy': LEMMA,
      'E/two.formal/s.dfy': 'lemma Other() {}',
      'lib.dfy': LEMMA,
      [`${SPEC_FOLDER}2/s.dfy`]: '',
    };
    const rootsWith = (base: Record<string, string>) => planOf({ ...specs, ...base }, { 'grow.ts': CODE }).roots;
    expect(rootsWith({ 'grow.ts': '' })).toEqual(['E/one.formal/s.dfy']);
    expect(rootsWith({ 'grow.ts': '', 'grow.dfy': '' })).toEqual(['grow.dfy']);
    expect(rootsWith({})).toEqual([]);
  });

  it.each([
    ['is renamed with its file', { 'b.ts': { from: 'a.ts', text: CODE } }, 0],
    ['comes to cover the whole file', { 'a.ts': TAG }, 0],
    ['moves to another function', { 'a.ts': CODE.replace('grow', 'other') }, 1],
    ['goes while another file gets one', { 'a.ts': '', 'b.ts': CODE.replace('grow', 'other') }, 1],
  ])('counts a tag that %s as removed %s times', (_, change, count) => {
    expect(planOf({ 'a.ts': CODE }, change).unmarked).toHaveLength(count);
  });

  it("lets a file's tag narrow to a symbol, and not move to another file", () => {
    expect(planOf({ 'a.ts': TAG }, { 'a.ts': CODE }).unmarked).toEqual([]);
    expect(planOf({ 'a.ts': TAG }, { 'a.ts': '', 'b.ts': TAG }).unmarked).toEqual([{ file: 'a.ts' }]);
  });
});

describe('the verdict', () => {
  const MARKED = { 'a.dfy': `${TAG}${LEMMA}` };

  it('lists what was proved', () => {
    const reason = 'Dafny proved Grow in a.dfy';
    expect(judge({}, MARKED)).toEqual({
      status: 'passed',
      summary: reason,
      details: {
        ...{ backend: 'dafny', verified: true, stage: 'both', bypassDetected: false, repairIterations: 0 },
        ...{ solverExitCode: 0, reason, targets: ['a.dfy::Grow'], proved: [{ file: 'a.dfy', symbol: 'Grow' }] },
      },
    });
  });

  it('says which code was only modelled, and how many repairs it took', () => {
    const plan = planOf({}, { ...MARKED, 'b.ts': CODE, 'b.dfy': LEMMA.replace('Grow', 'GrowSpec') });
    const runs = plan.roots.map((file, verified) => ({ file, exitCode: 0, verified, errors: [], trusted: [] }));
    expect(formalResult({ plan, specFolders: [], runs, repairs: 2 }, checkOf().settings)).toMatchObject({
      summary:
        'Dafny proved Grow in a.dfy; GrowSpec in b.dfy. The implementation in b.ts never reached the prover, and is not itself proved (after 2 repairs)',
      details: { stage: 'spec', repairIterations: 2 },
    });
  });

  it('does not apply with nothing marked', () => {
    const summary = 'no changed file is marked @dare-formal, and formal.modules names none';
    expect(judge({}, { 'a.dfy': LEMMA })).toStrictEqual({ status: 'not-applicable', summary });
  });

  it.each([
    [{ file: 'other.dfy' }, 'error proof-failed a.dfy: Dafny did not check this file', 0],
    [{ exitCode: 3 }, 'error proof-failed a.dfy: Dafny exited with code 3', 3],
    [{ exitCode: 4, verified: 0, errors: [proofError('no', 'a.dfy', 2)] }, 'error proof-failed a.dfy:2: no', 4],
    [
      { verified: 0 },
      'error zero-verified a.dfy: Dafny verified nothing here. State what the code must do, and prove it',
      0,
    ],
  ])('fails when the prover says %j', (said, finding, solverExitCode) => {
    const result = judge({}, MARKED, {}, said);
    expect(told(result)).toEqual([finding]);
    expect(result.details).toMatchObject({ verified: false, stage: 'none', bypassDetected: false, solverExitCode });
  });

  it('shows 20 errors at most', () => {
    expect(judge({}, MARKED, {}, { errors: Array(21).fill(proofError('no')) }).findings).toHaveLength(20);
  });

  it('reports what the prover assumed, unless antiBypass is off', () => {
    const said = { trusted: [proofError('assumed')] };
    expect(judge({}, MARKED, {}, said).details).toMatchObject({ bypassDetected: true });
    expect(judge({}, { 'a.dfy': TAG }, { antiBypass: false }, said).summary).toBe(
      'Dafny accepted a.dfy, where no contract is proved',
    );
  });

  it('says where a missing spec goes, and only warns of code that is not written yet', () => {
    const result = judge({ 'gone.ts': '' }, { 'a.b.ts': CODE, 'gone.ts': null }, { modules: ['gone.ts', 'later.ts'] });
    expect(told(result)).toEqual([
      `error spec-missing a.b.ts: a.b.ts::grow is marked for proof and has no Dafny spec. Write one in a.b.spec.dfy or ${SPEC_FOLDER}/`,
      'error spec-missing gone.ts: gone.ts is marked for proof and was deleted',
      'warning spec-missing later.ts: later.ts is marked for proof and does not exist',
    ]);
    expect(result.details).toMatchObject({ solverExitCode: null });
  });

  it('only warns of an untouched target without an obligation, as long as something is proved', () => {
    const base = { 'b.dfy': 'method Big() {}', 'b.spec.dfy': '' };
    const finding =
      'nothing-proved b.dfy: b.dfy, b.spec.dfy proves nothing about b.dfy. Give it a postcondition or a theorem that names it, with a real proof';
    expect(told(judge(base, MARKED, { modules: ['b.dfy'] }))).toEqual([`warning ${finding}`]);
    expect(told(judge(base, {}, { modules: ['b.dfy'] }))).toEqual([`error ${finding}`]);
  });

  it('does not apply to code that is not written yet, and says so', () => {
    expect(judge({}, {}, { modules: ['later.ts'] })).toMatchObject({
      status: 'not-applicable',
      findings: [{ rule: 'spec-missing' }],
    });
  });

  it('does not match an obligation about a longer name to code that the prover reads', () => {
    const text = `${TAG}method Gr() {}\n${LEMMA}`;
    expect(judge({}, { 'a.dfy': text }).summary).toContain('proves nothing about Gr.');
  });
});

describe('a bypass', () => {
  const edited = (before: string, after: string) =>
    told(judge({ 'a.dfy': `${TAG}${before}` }, { 'a.dfy': `${TAG}${after}` }));

  it('in the contract is named clause by clause', () => {
    expect(edited(LEMMA, 'lemma Grow(n: nat) requires true requires n > 0 ensures n == n {}')).toEqual([
      'error vacuous-spec a.dfy:2: `Grow` requires `true`, which says nothing about the code. State what the code must do',
      'error vacuous-spec a.dfy:2: `Grow` ensures `n == n`, which says nothing about the code. State what the code must do',
      `error spec-weakened a.dfy:2: \`Grow\` no longer ensures \`n + 1 > n\`. ${FROZEN}`,
      `error spec-weakened a.dfy:2: \`Grow\` now requires \`true\`. ${FROZEN}`,
      `error spec-weakened a.dfy:2: \`Grow\` now requires \`n > 0\`. ${FROZEN}`,
      `error spec-weakened a.dfy:2: \`Grow\` no longer has the signature \`(n: int)\`. ${FROZEN}`,
    ]);
  });

  it('that the base had once may not be used twice', () => {
    const body = (statements: string) => LEMMA.replace('{}', `{ ${statements} }`);
    expect(edited(body('assume a;'), body('assume a; assume a;'))).toEqual([
      'warning assume a.dfy:2: the proof rests on `assume`, as it did in the base',
      'error assume a.dfy:2: the change adds `assume`. Prove it instead',
    ]);
  });

  const SPEAKS = 'lemma Grow() ensures F() {}\n';
  const SPEAKS_ASIDE = `${LEMMA}lemma Other() ensures F() {}\n`;
  const REDEFINED = [
    `error spec-weakened a.dfy:3: \`F\` was redefined, and the spec is stated in terms of it. ${FROZEN}`,
  ];

  it.each([
    ['a predicate', `${SPEAKS}predicate F() { a }`, `${SPEAKS}predicate F() { b }`, REDEFINED],
    ['a predicate without a body', `${SPEAKS}predicate F()`, `${SPEAKS}predicate F() { b }`, REDEFINED],
    [
      'the function under a lemma',
      `${SPEAKS_ASIDE}function F(): bool { a }`,
      `${SPEAKS_ASIDE}function F(): bool { b }`,
      [],
    ],
    [
      'a stub',
      'method Grow() ensures F() {}\nfunction F(): bool',
      'method Grow() ensures F() {}\nfunction F(): bool { b }',
      [],
    ],
    [
      'a predicate with its own contract',
      `${SPEAKS}predicate F() ensures c { a }`,
      `${SPEAKS}predicate F() ensures c { b }`,
      [],
    ],
    [
      'a helper without a promise',
      `${LEMMA}method H() {}\nmethod I() {}`,
      `${LEMMA}method H(a: int) requires a {}`,
      [],
    ],
    ['nothing, beside an empty clause', `${LEMMA}lemma E() ensures true {}`, `${LEMMA}lemma E() ensures true {}\n`, []],
    ['the order of namesakes', `${LEMMA}lemma Grow() ensures b {}`, `lemma Grow() ensures b {}\n${LEMMA}`, []],
    [
      'one of two namesakes',
      `${LEMMA}lemma Grow() ensures b {}`,
      LEMMA,
      Array(2).fill(`error spec-deleted a.dfy: \`Grow\` was deleted. ${FROZEN}`),
    ],
  ])('is judged when the change is to %s', (_, before, after, findings) =>
    expect(edited(before, after)).toEqual(findings),
  );

  it('is found in a file that was renamed, and in a tag that was removed', () => {
    expect(told(judge({ 'a.dfy': `${TAG}${LEMMA}` }, { 'b.dfy': { from: 'a.dfy', text: TAG } }))).toEqual([
      `error spec-deleted a.dfy: \`Grow\` was deleted. ${FROZEN}`,
    ]);
    expect(told(judge({ 'a.ts': CODE }, { 'a.ts': '' }))).toEqual([
      'error tag-removed a.ts: a.ts::grow is no longer marked @dare-formal. Put the tag back, and prove it',
    ]);
  });

  it('is a long postcondition, or an assumption, in marked code that the prover never sees', () => {
    const spec = 'lemma Grow() ensures a == b + 123 ensures a > 12345 {}';
    const leak = (line: number, text: string) =>
      `error spec-leak grow.ts:${line}: \`${text}\` belongs to the spec, not to the implementation. Compute the result instead`;
    const change = {
      'grow.dfy': spec,
      'grow.ts': `${CODE}a===b+123\na > 12345\nassume( false )`,
      'other.ts': 'assume(false)',
    };
    expect(told(judge({}, change))).toEqual([leak(3, 'a == b + 123'), leak(5, 'assume(false)')]);
  });

  describe('in Lean', () => {
    const THEOREM = '-- @dare-formal\ndef f := g\ntheorem t : f = g := rfl\n';
    const lean = (before: string, after: string) =>
      told(judge({ 'A.lean': before }, { 'A.lean': after }, { backend: 'lean', allowedAxioms: ['Our.Own.given'] }));

    it('is no allowed axiom, and no stub that gets its body', () => {
      expect(lean(`${THEOREM}def g := sorry`, `${THEOREM}def g := 1\naxiom given : p`)).toEqual([]);
      expect(lean(THEOREM, `${THEOREM}axiom givenToo : p`)).toEqual([
        'error axiom A.lean:4: the change adds an axiom. Prove it instead',
      ]);
    });

    it('may be a new notation, if there are theorems whose meaning it could change', () => {
      const after = `${THEOREM}  variable (a)\ninfixl "=" => b\ninfix "+" => c\ndef instances := (instance, my_prefix)`;
      const suspicion = (line: number) =>
        `suspect spec-reinterpreted A.lean:${line}: this can change what the frozen theorems mean. Do without it, or have a person approve it`;
      expect(lean(`variable (a)\n${THEOREM}`, after)).toEqual([suspicion(5), suspicion(6)]);
      expect(lean('', after)).toEqual([]);
    });
  });
});
