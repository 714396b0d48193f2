import { describe, expect, it } from 'vitest';
import { regressionFrom, scoreFixture, totalsOf } from '../../../src/core/analysis/bench-score.js';
import {
  BaselineFile,
  namesIn,
  SuiteFile,
  withGitLineEnds,
  withoutRepoPrefix,
} from '../../../src/core/formats/bench.js';

const green = (name: string, file = 'a.js') => ({ file, name, status: 'passed' as const });
const red = (name: string, file = 'a.js') => ({ file, name, status: 'failed' as const });

describe('a listed name', () => {
  it.each([
    ['its own test, and not one that ends the same', 'adds', [green('adds'), red('sums > adds')], true],
    ['the test of its file', 'a.js::adds', [green('adds'), red('adds', 'old a.js')], true],
    [
      'the end of a name, before its middle',
      'adds',
      [green('sums > adds'), red('sums > adds negatives'), red('readds')],
      true,
    ],
    ['a part of a name, before a name that is part of it', 'dds neg', [green('adds negatives'), red('neg')], true],
    ['a name that it contains', 'suite/sums adds', [green('sums › adds'), red('other')], true],
    [
      'the same test with other separators and spaces',
      ' sums::adds ',
      [green('sums > adds'), red('all sums adds')],
      true,
    ],
    ['all the tests that it fits', 'adds', [green('adds'), red('adds', 'b.js')], false],
    ['no pass if no test fits', 'absent', [green('adds')], false],
  ])('means %s', (_, name, tests, solved) => {
    expect(scoreFixture({ failToPass: [name], passToPass: [] }, tests).solved).toBe(solved);
  });
});

describe('a fixture', () => {
  const expected = { failToPass: ['one', 'two'], passToPass: ['old'] };

  it('scores the share of its tests that were fixed', () => {
    expect(scoreFixture(expected, [green('one'), red('two'), green('old')])).toEqual({
      fixRate: 0.5,
      passToPassRegressed: false,
      solved: false,
      failToPass: { passed: 1, total: 2 },
      passToPass: { passed: 1, total: 1 },
    });
  });

  it('scores nothing for a fix that breaks a test', () => {
    const score = scoreFixture(expected, [green('one'), green('two'), red('old')]);
    expect(score).toMatchObject({ fixRate: 0, passToPassRegressed: true, solved: false });
  });

  it('with nothing to fix is solved only if some test was reported', () => {
    const scores = [[green('any')], [green('any')], [], [], []].map((tests) =>
      scoreFixture({ failToPass: [], passToPass: [] }, tests),
    );
    expect(totalsOf(scores)).toEqual({ fixtures: 5, solved: 2, solveRate: 0.4 });
  });
});

it.each([
  [0.47, -3, false],
  [0.469, -3.1, true],
  [0.6, 10, false],
])('with an allowance of 3 points, a change from 0.5 to %s is %s points', (rate, deltaPp, failed) => {
  expect(regressionFrom(0.5, rate, 3)).toEqual({ baselineSolveRate: 0.5, deltaPp, failed });
});

describe('the files of a suite', () => {
  const problemIn = (suite: object) => SuiteFile.safeParse(suite).error?.issues[0]?.message;

  it('list fixtures as DARE 3 or DARE 4 does', () => {
    expect(SuiteFile.parse({ fixtures: [{ id: 7, stack: 'node', more: 1 }] })).toEqual([{ id: '7', stack: 'node' }]);
    expect(SuiteFile.parse({ cases: [{ id: 'a', path: 'cases/..a/b..' }] })).toEqual([
      { id: 'a', path: 'cases/..a/b..' },
    ]);
  });

  it.each(['..', '../a', 'a/..', 'ab/../b', '/a', '\\a', 'a\\b', ''])('may not name the folder %j', (path) => {
    expect(problemIn({ cases: [{ id: 'a', path }] })).toBe('must name a folder inside the suite');
  });

  it('list at least one fixture, and each once', () => {
    expect([
      problemIn({}),
      problemIn({ fixtures: [{ id: 1 }, { id: '1' }] }),
      problemIn({ fixtures: [{ id: 1 }, { id: 2 }] }),
    ]).toEqual(['lists no fixtures', 'lists an id twice', undefined]);
  });

  it('take a share for a baseline, and not a percentage', () => {
    const fits = (solveRate?: number) => BaselineFile.safeParse({ totals: { solveRate } }).success;
    expect([0, 0.5, 1, 50, -1, undefined].map(fits)).toEqual([true, true, true, false, false, false]);
  });

  it('name one test a line', () => {
    expect(namesIn('# the fix\r\n  adds \r\n\r\nissue #\n')).toEqual(['adds', 'issue #']);
  });

  it("hold patches made from the fixture's folder, or saved on Windows", () => {
    const patch = (prefix: string) =>
      `diff --git a/${prefix}x b/${prefix}x\n--- a/${prefix}x\n+++ b/${prefix}x\n@@ -1 +1 @@\n-old\r\n+see --- a/repo/x @@ \r\n`;
    expect(withoutRepoPrefix(patch('repo/'))).toBe(patch(''));
    expect(withGitLineEnds(patch(''))).toBe(patch(''));
    expect(withGitLineEnds(patch('').replaceAll('\n', '\r\n'))).toBe(patch(''));
  });
});
