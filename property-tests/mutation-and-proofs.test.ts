import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readDafnyOutput } from '../src/core/analysis/formal/formats/dafny.js';
import { readLeanTheorems } from '../src/core/analysis/formal/formats/lean.js';
import { readVerusOutput } from '../src/core/analysis/formal/formats/verus.js';
import { outline } from '../src/core/analysis/formal/outline.js';
import { planProofs } from '../src/core/analysis/formal/plan.js';
import { formalResult } from '../src/core/analysis/formal/verdict.js';
import { capByLine, capMutants, spread } from '../src/core/analysis/mutation/cap.js';
import { readCargoOutcomes } from '../src/core/analysis/mutation/formats/cargo-mutants.js';
import { readGremlinsReport } from '../src/core/analysis/mutation/formats/gremlins.js';
import { readInfectionLog } from '../src/core/analysis/mutation/formats/infection.js';
import type { Mutant } from '../src/core/analysis/mutation/formats/mutant.js';
import { readMutmut2Report } from '../src/core/analysis/mutation/formats/mutmut2.js';
import { readMutmut3Results } from '../src/core/analysis/mutation/formats/mutmut3.js';
import { readStrykerReport } from '../src/core/analysis/mutation/formats/stryker.js';
import { mutationResult } from '../src/core/analysis/mutation/verdict.js';
import { CheckResult } from '../src/core/schema/values/check-result.js';
import { DEFAULT_SETTINGS, FormalBackend } from '../src/core/schema/values/settings.js';
import { damaged } from './damaged.js';

const SEEDED = { seed: 3, numRuns: 300 };
const { mutation, formal } = DEFAULT_SETTINGS.verification;

const position = { line: 1, column: 1 };
const span = { start: position, end: position };

/** Each report holds one survivor and no kill. */
const MUTATION_REPORTS: [string, string, (text: string) => readonly Mutant[] | undefined][] = [
  [
    'Stryker',
    JSON.stringify({ files: { 'a.js': { mutants: [{ mutatorName: 'M', status: 'Survived', location: span }] } } }),
    (text) => readStrykerReport(text)?.tried,
  ],
  [
    'mutmut 2',
    '<testsuites><testsuite tests="1"><testcase name="Mutant #1" file="a.py" line="1"><failure message="bad_survived">-a\n+b</failure></testcase></testsuite></testsuites>',
    (text) => readMutmut2Report(text, { killed: '', skipped: '' }),
  ],
  [
    'mutmut 3',
    '    a.xǁBoxǁgrow__mutmut_1: survived\n',
    (text) => readMutmut3Results(text, [{ file: 'a.py', source: 'class Box:\n  def grow(): 1', mutated: text }]),
  ],
  [
    'cargo-mutants',
    JSON.stringify({
      outcomes: [{ scenario: { Mutant: { file: 'a.rs', span, replacement: '' } }, summary: 'MissedMutant' }],
    }),
    readCargoOutcomes,
  ],
  [
    'Infection',
    JSON.stringify({
      escaped: [{ mutator: { mutatorName: 'M', originalFilePath: '/p/a.php', originalStartLine: 1 }, diff: '' }],
      ...{ killed: [], timeouted: [], errored: [], uncovered: [] },
    }),
    (text) => readInfectionLog(text, '/p'),
  ],
  [
    'gremlins',
    JSON.stringify({ files: [{ file_name: 'a.go', mutations: [{ ...position, type: 'M', status: 'LIVED' }] }] }),
    readGremlinsReport,
  ],
];

describe('a damaged report', () => {
  it.each(MUTATION_REPORTS)('of %s never turns a survivor into a pass', (_, report, read) => {
    const statusOf = (text: string) => {
      const tried = read(text) ?? [];
      const evidence = { tool: 'stryker' as const, files: [], findings: [], found: tried, tried };
      return CheckResult.parse(mutationResult(evidence, mutation)).status;
    };
    expect(statusOf(report)).toBe('failed');
    fc.assert(
      fc.property(damaged(report), (text) => statusOf(text) !== 'passed'),
      SEEDED,
    );
  });

  const theorem = outline('lean', 'A.lean', 'theorem t : 1 = 2 := given');
  it.each([
    ['Dafny', 'a.dfy(1,2): Error: no\n\nDafny program verifier finished with 1 verified, 1 error\n', readDafnyOutput],
    [
      'Verus',
      JSON.stringify({ 'verification-results': { success: false, verified: 1, errors: 1 } }),
      (text: string) => readVerusOutput(text, ''),
    ],
    ['Lean', '[{"axioms":["given"],"name":"t"}]', (text: string) => readLeanTheorems(theorem, text, [])],
  ])('of %s never turns a failed proof into a clean one', (_, report, read) => {
    expect(read(report)?.errors).toHaveLength(1);
    fc.assert(
      fc.property(damaged(report), (text) => read(text)?.errors.length !== 0),
      SEEDED,
    );
  });
});

it('gives a well-formed verdict on any proof text, and never a pass that lists nothing as proved', () => {
  const words =
    `method lemma function predicate fn theorem def const verus! requires ensures f x true false ( ) { } {: :
    := == ==> && , ; | " ' /* */ /- -/ ghost spec by let assume sorry include import mod . \n`.split(' ');
  const text = fc.array(fc.constantFrom(...words), { maxLength: 40, size: 'max' }).map((parts) => parts.join(' '));
  const property = fc.property(fc.constantFrom(...FormalBackend.options), text, text, (backend, before, after) => {
    const path = { dafny: 'a.dfy', verus: 'a.rs', lean: 'a.lean' }[backend];
    const settings = { ...formal, backend, modules: [path] };
    const changes = [{ path, oldPath: path, addedLines: [1] }];
    const snapshots = { base: new Map([[path, before]]), tree: new Map([[path, after]]), changes };
    const plan = planProofs({ kind: 'formal', base: '', settings, specFolders: [] }, snapshots);
    const runs = plan.roots.map((file) => ({ file, exitCode: 0, verified: 1, errors: [], trusted: [] }));
    const { status, details } = CheckResult.parse(formalResult({ plan, specFolders: [], runs }, settings));
    expect(status === 'passed').toBe(JSON.stringify(details?.proved) !== '[]');
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

describe('the cap', () => {
  const mutants = fc.array(
    fc.record({
      file: fc.constantFrom('a', 'b'),
      line: fc.integer({ min: 1, max: 20 }),
      change: fc.string(),
      status: fc.constant('untested' as const),
    }),
    { minLength: 1, maxLength: 60, size: 'max' },
  );
  const max = fc.integer({ min: 1, max: 70 });

  it('takes as many different items as it may, with no gap twice the average', () => {
    const property = fc.property(fc.integer({ min: 1, max: 500 }), max, (length, limit) => {
      const picks = spread([...Array(length).keys()], limit);
      const gaps = [...picks, length].map((pick, index) => pick - (picks[index - 1] ?? -1));
      expect(new Set(picks).size).toBe(Math.min(length, limit));
      expect(Math.max(...gaps)).toBeLessThan((2 * length) / picks.length);
    });
    fc.assert(property, SEEDED);
  });

  it('does not depend on the order in which a tool lists mutants', () => {
    const property = fc.property(mutants, max, (all, limit) => {
      expect(capMutants(all.toReversed(), limit)).toEqual(capMutants(all, limit));
    });
    fc.assert(property, SEEDED);
  });

  it('by line takes whole lines, at least one, and goes over only when no line fits', () => {
    const property = fc.property(mutants, max, (all, limit) => {
      const chosen = capByLine(all, limit);
      const place = ({ file, line }: Mutant) => `${file}:${line}`;
      const places = new Set(chosen.map(place));
      const sizes = all.map((mutant) => all.filter((other) => place(other) === place(mutant)).length);
      expect(all.filter((mutant) => places.has(place(mutant)))).toHaveLength(chosen.length);
      expect(chosen.length).toBeGreaterThan(0);
      expect(chosen.length).toBeLessThanOrEqual(Math.max(limit, Math.min(...sizes)));
    });
    fc.assert(property, SEEDED);
  });
});
