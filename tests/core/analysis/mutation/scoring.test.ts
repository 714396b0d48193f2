import { describe, expect, it } from 'vitest';
import { capByLine, outcomesByLine, spread } from '../../../../src/core/analysis/mutation/cap.js';
import {
  inSourceOrder,
  type Mutant,
  type MutantStatus,
  NO_MUTANTS,
  outcomesByName,
} from '../../../../src/core/analysis/mutation/formats/mutant.js';
import {
  everyLineOf,
  linesOf,
  onLines,
  rangesOf,
  withLinesReplaced,
} from '../../../../src/core/analysis/mutation/lines.js';
import { type MutationEvidence, mutationResult } from '../../../../src/core/analysis/mutation/verdict.js';
import type { Finding } from '../../../../src/core/schema/values/check-result.js';
import { DEFAULT_SETTINGS, type MutationSettings } from '../../../../src/core/schema/values/settings.js';

const at = (line: number, status: MutantStatus = 'killed', more: Partial<Mutant> = {}): Mutant => ({
  ...{ file: 'a.js', line, change: 'x', status },
  ...more,
});

describe('the lines to mutate', () => {
  it('are counted from 1, and joined into ranges', () => {
    expect(everyLineOf('ab\nc')).toEqual([1, 2]);
    expect(rangesOf([1, 3, 4, 5, 7])).toEqual([
      [1, 1],
      [3, 5],
      [7, 7],
    ]);
    expect(linesOf([at(1), at(4)])).toEqual(new Map([['a.js', [1, 4]]]));
    expect(withLinesReplaced('aa\nbb\ncc', [2])).toBe('aa\nalembic line 2\ncc');
  });

  it('hold the mutants that touch them, and no others', () => {
    const inside = [at(3), at(1, 'killed', { endLine: 3 })];
    const outside = [at(2), at(4), at(3, 'killed', { file: 'b.js' })];
    expect(onLines([...inside, ...outside], new Map([['a.js', [3, 9]]]))).toEqual(inside);
  });
});

describe('the cap', () => {
  it('samples the whole change, in source order', () => {
    expect(spread([1, 2, 3, 4, 5, 6], 2)).toEqual([2, 5]);
    expect(spread([1, 2], 3)).toEqual([1, 2]);
    const ordered = [at(2), at(2, 'killed', { change: 'y' }), at(10), at(1, 'killed', { file: 'b.js' })];
    expect(inSourceOrder(ordered.toReversed())).toEqual(ordered);
  });

  it.each([
    [[1, 1, 2, 3, 3], 5, [1, 1, 2, 3, 3]],
    [[1, 1, 2, 3, 3], 4, [1, 1, 3, 3]],
    [[1, 1, 2, 2, 2], 2, [1, 1]],
    [[1, 2, 2, 2, 3], 2, [1, 3]],
    [[1, 1, 1, 2, 2, 3, 3, 3], 1, [2, 2]],
    [[], 1, []],
  ])('on mutants at the lines %j, under %s, takes %j', (lines, max, chosen) => {
    expect(
      capByLine(
        lines.map((line) => at(line)),
        max,
      ).map(({ line }) => line),
    ).toEqual(chosen);
  });

  it('counts a chosen mutant that the report lacks as untested', () => {
    const reported = [at(2, 'survived'), at(9)];
    expect(outcomesByLine([at(1), at(2), at(2)], reported, 3)).toEqual([
      at(1, 'untested'),
      reported[0],
      at(2, 'untested'),
    ]);
    const named = (name: string, status: MutantStatus) => ({ ...at(1, status), name });
    expect(outcomesByName([named('a', 'killed'), named('b', 'killed')], [named('b', 'survived')])).toEqual([
      named('a', 'untested'),
      named('b', 'survived'),
    ]);
  });
});

describe('the verdict', () => {
  const judge = (tried: Mutant[], more: Partial<MutationEvidence> = {}, settings: Partial<MutationSettings> = {}) =>
    mutationResult(
      { tool: 'stryker', files: ['a.js'], findings: [], found: tried, tried, ...more },
      { ...DEFAULT_SETTINGS.verification.mutation, ...settings },
    );

  it('counts uncovered mutants against the score, and says what to do about each survivor', () => {
    const tried = [
      at(4, 'uncovered'),
      at(3, 'survived', { change: ' a \n b' }),
      at(1),
      at(2, 'unviable'),
      at(5, 'ignored'),
    ];
    const finding = { severity: 'error', file: 'a.js' };
    expect(judge(tried, { found: [...tried, at(6)] })).toEqual({
      status: 'failed',
      summary:
        'mutation score 0.33 is below 0.7: the tests killed 1 of 3 mutants, a sample of the 6 on the changed lines',
      score: 1 / 3,
      details: { tool: 'stryker', found: 6, killed: 1, survived: 1, uncovered: 1, unviable: 1, ignored: 1 },
      findings: [
        {
          ...finding,
          rule: 'mutant-survived',
          line: 3,
          message: 'a mutant survived (a b). Add a test that fails with it',
        },
        {
          ...finding,
          rule: 'mutant-uncovered',
          line: 4,
          message: 'no test runs this code, so a mutant survived (x). Add a test that does',
        },
      ],
    });
  });

  it('passes at the minimum exactly, and only notes the survivors', () => {
    expect(judge([at(1), at(2, 'survived')], {}, { minScore: 0.5, incremental: false })).toMatchObject({
      status: 'passed',
      summary: 'mutation score 0.50 meets 0.5: the tests killed 1 of 2 mutants on the source',
      findings: [{ severity: 'note' }],
    });
  });

  it('gives no score while a mutant is untested', () => {
    expect(judge([at(1), at(2, 'untested')])).toStrictEqual({
      status: 'errored',
      summary: 'Stryker left 1 of 2 mutants untested',
      hint: 'its run was cut short: see the log, then try again',
    });
  });

  it('names the files that its score says nothing about', () => {
    const warning = { rule: 'no-mutants', severity: 'warning', message: 'Stryker made no mutants in a.js' };
    expect(judge([at(1, 'ignored')]).findings).toEqual([warning]);
    expect(judge([], NO_MUTANTS)).toMatchObject({
      status: 'not-applicable',
      summary: 'Stryker has no mutants to run on the changed lines',
      findings: [warning],
    });
  });

  it.each([
    ['killed', 'failed', 'a suspicion'],
    ['survived', 'failed', 'mutation score 0.00'],
    ['untested', 'errored', 'Stryker left'],
  ] as const)('with a suspicion and a mutant that is %s is %s: %s', (outcome, status, summary) => {
    const suspicion: Finding = { rule: 'r', severity: 'suspect', message: 'a suspicion' };
    const result = judge([at(1, outcome)], { findings: [suspicion] });
    expect([result.status, result.summary, result.findings?.[0]]).toEqual([
      status,
      expect.stringContaining(summary),
      suspicion,
    ]);
  });
});
