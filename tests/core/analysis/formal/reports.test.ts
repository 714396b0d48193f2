import { describe, expect, it } from 'vitest';
import { readDafnyOutput } from '../../../../src/core/analysis/formal/formats/dafny.js';
import { readLeanErrors, readLeanTheorems } from '../../../../src/core/analysis/formal/formats/lean.js';
import { readVerusOutput } from '../../../../src/core/analysis/formal/formats/verus.js';
import { outline } from '../../../../src/core/analysis/formal/outline.js';
import { contradictions, withFalseAsserted } from '../../../../src/core/analysis/formal/vacuity.js';

const failure = (message: string, file?: string, line?: number, rule = 'proof-failed') =>
  ({ rule, severity: 'error', file, line, message }) as const;

describe('Dafny', () => {
  const FINISHED = 'Dafny program verifier finished with';

  it('gives each error with its related places, and what it assumed', () => {
    const output = [
      'Prover error: line 1 column 28: unknown parameter',
      'a.dfy(1,1): Related location: of nothing',
      './a.dfy(12,10): Error BP5003: might not hold',
      'a.dfy(3,-1): Related location: the postcondition',
      'a.dfy(4,1): Related location',
      'x/./b.dfy(5,1): Verification of M timed out',
      'a.dfy(6,1): Warning: this loop has no body',
      'a.dfy(7,1): Warning: no triggers',
      '  | a.dfy(8,1): Error: quoted source',
      `${FINISHED} 12 assertions verified, 10 errors`,
    ];
    expect(readDafnyOutput(output.join('\r\n'))).toEqual({
      verified: 12,
      errors: [
        failure('might not hold (see line 3: the postcondition) (see line 4)', 'a.dfy', 12),
        failure('Verification of M timed out', 'x/./b.dfy', 5),
      ],
      trusted: [
        failure('a loop or `forall` without a body is assumed, not proved. Write its body', 'a.dfy', 6, 'assume'),
      ],
      decided: true,
    });
  });

  it.each([
    ['2 verified, 0 errors', true, true],
    ['2 verified, 1 error', false, true],
    ['2 verified, 0 errors, 1 time out', false, false],
  ])('that ends with "%s" is clean (%s) and decided (%s)', (counts, isClean, decided) => {
    const summary = `${FINISHED} ${counts}`;
    expect(readDafnyOutput(`${summary}\n`)).toEqual({
      verified: 2,
      errors: isClean ? [] : [failure(summary)],
      trusted: [],
      decided,
    });
  });

  it('decides nothing about a file that does not parse', () => {
    const errors = [failure('rbrace expected', 'a.dfy')];
    expect(readDafnyOutput('a.dfy(0,0): Error: rbrace expected')).toEqual({
      verified: 0,
      errors,
      trusted: [],
      decided: false,
    });
  });

  it.each(['', `echo ${FINISHED} 1 verified, 0 errors`, 'a.dfy(1,0): Error: Z3 is not found. Give its path'])(
    'gives no answer with %j',
    (output) => expect(readDafnyOutput(output)).toBeUndefined(),
  );

  it('shows preconditions to be impossible by proving `false` from them', () => {
    const file = outline('dafny', 'a.dfy', 'lemma A() {}\nlemma B()\nlemma C() {}\nlemma D() {}');
    const probe = withFalseAsserted(
      file,
      file.declarations.filter(({ name }) => name !== 'C'),
    );
    expect(probe.text).toBe('lemma A() {\nassert false;\n}\nlemma B()\nlemma C() {}\nlemma D() {\nassert false;\n}');
    expect([...probe.assertions.values()]).toEqual([2, 7]);

    const report = { verified: 1, errors: [failure('no', 'a.dfy', 2)], trusted: [], decided: true };
    const message = 'no input meets the preconditions of `D`, so its proof says nothing. Require less';
    expect(contradictions(file, probe, report)).toEqual([failure(message, 'a.dfy', 4, 'vacuous-spec')]);
    expect(contradictions(file, probe, { ...report, decided: false })).toEqual([]);
  });
});

describe('Verus', () => {
  const stdout = (more: object) =>
    JSON.stringify({ 'verification-results': { success: true, verified: 2, errors: 0, ...more } });

  it('accepts a file that was verified whole', () => {
    expect(readVerusOutput(stdout({}), '')).toEqual({ verified: 2, errors: [], trusted: [] });
  });

  it.each([
    { success: false },
    { success: undefined },
    { errors: 1 },
    { 'encountered-error': true },
    { 'encountered-vir-error': true },
  ])('accepts none with %j', (more) =>
    expect(readVerusOutput(stdout(more), '')?.errors).toEqual([failure('Verus did not verify the whole file')]),
  );

  it("gives the compiler's errors, even without a report", () => {
    const stderr =
      'error[E0308]: mismatched types\n  --> ./a.rs:12:10\nnote: an error: b\n --> a.rs:1:1\nerror: aborting';
    expect(readVerusOutput('', stderr)).toEqual({
      verified: 0,
      errors: [failure('mismatched types', 'a.rs', 12)],
      trusted: [],
    });
    expect(readVerusOutput('', '')).toBeUndefined();
  });
});

describe('Lean', () => {
  it('gives its errors on one line each', () => {
    const message = (severity: string) => JSON.stringify({ severity, data: `${severity}:\n  goals`, pos: { line: 3 } });
    const stdout = [message('warning'), 'noise', message('error')].join('\n');
    expect(readLeanErrors('A.lean', stdout)).toEqual([failure('error: goals', 'A.lean', 3)]);
  });

  it('accepts only theorems that were compiled, and rest on allowed axioms', () => {
    const file = outline(
      'lean',
      'A.lean',
      'theorem _root_.«a» : p := x\ntheorem b : p := x\ntheorem c : p := x\ndef d := 1',
    );
    const theorems = [
      { name: 'N.a', axioms: ['propext'] },
      { name: 'b', axioms: ['sorryAx', 'propext', 'mine'] },
      { name: 'abc', axioms: [] },
    ];
    expect(readLeanTheorems(file, JSON.stringify(theorems), ['propext'])).toEqual({
      verified: 1,
      errors: [
        failure(
          '`b` depends on sorryAx, mine, which formal.allowedAxioms does not allow',
          'A.lean',
          2,
          'forbidden-axiom',
        ),
        failure('Lean never checked `c`', 'A.lean', 3),
      ],
      trusted: [],
    });
    expect(readLeanTheorems(file, '', [])).toBeUndefined();
  });
});
