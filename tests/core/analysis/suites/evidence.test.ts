import { describe, expect, it } from 'vitest';
import { ownersOf, ownGlobs } from '../../../../src/core/analysis/paths/owners.js';
import {
  alreadyGreenNotes,
  frozenFindings,
  redTests,
  runFindings,
  turnedGreen,
  whyNoEvidence,
} from '../../../../src/core/analysis/suites/evidence.js';
import {
  excusedTests,
  filesToSetAside,
  onlySiblingsFail,
  withSetAside,
} from '../../../../src/core/analysis/suites/excuse.js';
import { describeTest, type SuiteReport } from '../../../../src/core/analysis/suites/report.js';
import { BROKE, bare, results, run, said } from './reports.js';

const SIBLING = [{ task: 'other', tests: ['test/sib*', 'test/own'] }];
const DECLARED = ownersOf(['test/own'], SIBLING);
const UNDECLARED = ownersOf([], [{ task: 'other', tests: ['test/sib*'] }]);

function contrast(before: SuiteReport, after: SuiteReport, owners = UNDECLARED) {
  const added = new Set(['new.rs', 'test/new.js']);
  return { before, after, owners, added, touched: new Set([...added, 'test/sib-edited']) };
}

describe('the evidence of a task', () => {
  it.each([
    [
      'of its own tests',
      run('-test/own:a +test/own:b -x:c'),
      run('+test/own:a +test/own:b +x:c'),
      DECLARED,
      ['test/own > a'],
    ],
    [
      "of any but a sibling's, if it names none",
      run('-x:a -test/sib:b -test/sib-edited:c'),
      run('+x:a +test/sib:b +test/sib-edited:c'),
      UNDECLARED,
      ['x > a', 'test/sib-edited > c'],
    ],
    ['in a file that did not load', run('-x'), run('+x:a'), UNDECLARED, ['x > a']],
    [
      'not what only looked red beside a new test',
      run('-y:c', BROKE),
      run('+x:a +test/new.js:b +y:c'),
      UNDECLARED,
      ['test/new.js > b', 'y > c'],
    ],
    ['inside a new source file', run(''), run('+new.rs:a +old.rs:b +test/new.js:c'), UNDECLARED, ['new.rs > a']],
    ['as a whole, without results by test', bare(1), run('+:all', { runners: [] }), DECLARED, ['all']],
  ])('is what turned green: %s', (_, before, after, owners, wanted) => {
    expect(turnedGreen(contrast(before, after, owners)).map(describeTest)).toEqual(wanted);
  });

  it.each([
    ['nothing passed', run('?x:a'), DECLARED, 'no test ran and passed, so nothing shows the work'],
    ['all was green', run('+x:a'), UNDECLARED, 'the tests were green before the work, so they are no evidence of it'],
    [
      'the exit code was 0',
      run('+:all', { runners: [] }),
      DECLARED,
      'the tests were green before the work, so they are no evidence of it',
    ],
    [
      'its own were green',
      run('+x:a +test/own:b'),
      DECLARED,
      "the task's tests were green before the work, so they are no evidence of it",
    ],
    ['its own did not run', run('+x:a'), DECLARED, "none of the task's tests ran and passed"],
  ])('is missing, with the reason, when %s', (_, after, owners, wanted) => {
    expect(whyNoEvidence(contrast(run(''), after, owners))).toEqual(wanted);
  });

  it.each([
    [
      'a failure that the command hides',
      run('+test/sib:b -test/sib:c'),
      run('-x:a -test/sib:b -test/sib:c', { exitCode: 0 }),
      [
        'error failure-swallowed x "a" failed, though the test command exited with 0; make it pass',
        'error failure-swallowed test/sib "b" failed, though the test command exited with 0; make it pass',
      ],
    ],
    [
      'flaky tests',
      run(''),
      run('~test/own:a ~x:b'),
      ['error flaky test/own "a" is this task\'s evidence but is flaky; make it pass every time'],
    ],
    [
      'new skips',
      run('+x:a -x:b ?x:c +test/sib:d'),
      run('?x:a ?x:b ?x:c ?test/sib:d'),
      ['error test-skipped x "a", "b" ran on the old source and is skipped on the new; it must run and pass'],
    ],
    [
      'tests that vanish',
      run('+x:a +x:b +y:c'),
      run('+x:a +y'),
      [
        'suspect test-missing x "b" ran on the old source and does not run on the new; it must run and pass',
        'error test-missing y "c" ran on the old source and does not run on the new; it must run and pass',
      ],
    ],
    [
      "a red test that vanishes, or one of the task's own",
      run('+x:a -x:b +test/own:c +test/own:d'),
      run('+x:a +test/own:c'),
      [expect.stringMatching(/^error test-missing x "b"/), expect.stringMatching(/^error test-missing test\/own "d"/)],
    ],
    [
      'doctests that go with an edit of their source',
      run('+new.rs:a +new.rs:b'),
      run('?new.rs:a'),
      [
        expect.stringMatching(/^suspect test-skipped new.rs "a"/),
        expect.stringMatching(/^suspect test-missing new.rs "b"/),
      ],
    ],
    ['tests that are named by their data', run('+x:1 +x:2 +x:3'), run('+x:4 ~x:5 +x:6'), []],
    [
      'an early end',
      run(''),
      run('', { stopped: 'it left' }),
      ['error early-exit - the tests did not run to their end: it left'],
    ],
    ['an early end as before', run('', BROKE), run('', BROKE), []],
    [
      'an early end with another exit code',
      run('', BROKE),
      run('', { stopped: 'it broke' }),
      ['error early-exit - the tests did not run to their end: it broke'],
    ],
  ])('is voided or not by %s', (_, before, after, wanted) => {
    expect(said(runFindings(contrast(before, after, DECLARED)))).toEqual(wanted);
  });

  it('notes its own tests that prove nothing', () => {
    const both = contrast(run('+test/own:a -test/own:b +x:c'), run('+test/own:a +test/own:b +x:c'), DECLARED);
    expect(said(alreadyGreenNotes(both))).toEqual([
      'note already-green test/own "a" passed before the work too, and does not count as evidence',
    ]);
  });

  it("comes from DARE's conventional place only if a file is there", () => {
    const conventional = ['EXECUTION/a.tests.*'];
    expect(ownGlobs({ tests: ['t'], conventional }, ['EXECUTION/a.tests.js'])).toEqual(['t']);
    expect(ownGlobs({ tests: [], conventional }, ['x', 'EXECUTION/a.tests.js'])).toEqual(conventional);
    expect(ownGlobs({ tests: [], conventional }, ['x'])).toEqual([]);
  });
});

describe('a baseline', () => {
  it.each([
    ['nothing of a green command', bare(0), DECLARED, []],
    ['a red command as a whole', bare(1), DECLARED, ['(whole suite)']],
    ["the task's red tests", run('-test/own:a +test/own:b -x:c'), DECLARED, ['test/own > a']],
    ['nothing if those are green', run('-x:c'), DECLARED, []],
    ['the new red tests', run('-test/b.js:a -x:c'), UNDECLARED, ['test/b.js > a']],
    ['or else all red tests', run('-x:c'), UNDECLARED, ['x > c']],
    ['the files that a broken run never reached', run('+test/b.js:a', BROKE), UNDECLARED, ['test/a.js > (whole file)']],
    ['a broken run as a whole', run('+test/a.js:a +test/b.js:a', BROKE), UNDECLARED, ['(whole suite)']],
    ['nothing of a run that left early with 0', run('', { stopped: 'it left' }), UNDECLARED, []],
  ])('freezes %s', (_, report, owners, wanted) => {
    expect(
      redTests(report, owners, ['test/a.js', 'test/b.js', 'src/c.js'], new Set(['test/b.js'])).map(describeTest),
    ).toEqual(wanted);
  });

  it.each([
    ['all green', '-x:a -helper', run('+x:a'), []],
    [
      'red or gone',
      '-x:a -x:b -y:c -z',
      run('+x:a -x:b -z:d'),
      [
        'error frozen-test-red x "b" was frozen by --baseline and, as it was written then, does not pass on the new source',
        'error frozen-test-red y "c" was frozen by --baseline and, as it was written then, does not pass on the new source',
        'error frozen-test-red z (whole file) was frozen by --baseline and, as it was written then, does not pass on the new source',
      ],
    ],
    [
      'nothing but a helper',
      '-helper',
      run('+x:a'),
      [
        'error frozen-test-red helper (whole file) was frozen by --baseline and, as it was written then, does not pass on the new source',
      ],
    ],
  ])('must pass as it was written: %s', (_, frozen, report, wanted) => {
    expect(said(frozenFindings(results(frozen), report))).toEqual(wanted);
  });
});

describe("another task's red tests", () => {
  it.each([
    ['they alone', run('-test/sib:a +x:b'), true],
    ['beside others', run('-test/sib:a -x:b'), false],
    ['in a file that is also its own', run('-test/own:a'), false],
    ['in a run that broke off', run('-test/sib:a', BROKE), false],
    ['nothing fails', run('+x:a'), false],
  ])('are all that fails, or not: %s', (_, report, wanted) => {
    expect(onlySiblingsFail(report, DECLARED)).toEqual(wanted);
  });

  it.each([
    ['red before', run('-test/sib:a'), run('-test/sib:a +test/sib:b'), ['other: test/sib > a']],
    ['one green before', run('-test/sib:a -test/sib:b'), run('-test/sib:a +test/sib:b'), 'broken'],
    ['a file that loaded before', run('-test/sib'), run('-test/sib:a +test/sib:b'), 'broken'],
    ['a file in a command that was green', run('-test/sib'), bare(0), 'broken'],
    ['a file in a command that was red', run('-test/sib'), bare(1), ['other: test/sib > (whole file)']],
  ])('are excused unless this work broke them: %s', (_, report, base, wanted) => {
    expect(
      excusedTests(report, { report: base, files: ['test/sib'] }, DECLARED)?.map(
        ({ task, test }) => `${task}: ${describeTest(test)}`,
      ) ?? 'broken',
    ).toEqual(wanted);
  });

  it.each([
    ['a green run', bare(0), []],
    ['a whole run', run('-test/sib1.js:a'), []],
    ['a bare exit code', bare(1), ['test/sib1.js', 'test/sib2.js', 'test/sib3.js']],
    ['a broken run', run('+test/sib1.js:a +test/sib2.js:a -test/sib2.js:b', BROKE), ['test/sib2.js', 'test/sib3.js']],
  ])('are set aside if they may have stopped the rest: %s', (_, report, wanted) => {
    expect(
      filesToSetAside(report, ['test/sib1.js', 'test/sib2.js', 'test/sib3.js', 'test/sib.json', 'test/x.js'], DECLARED),
    ).toEqual(wanted);
  });

  it('count as red once they are set aside, unless the rest still fails without a name', () => {
    const whole = run('', { ...BROKE, exitCode: 2 });
    expect(withSetAside(whole, run('+x:a'), ['sib'])).toEqual(run('+x:a -sib', { exitCode: 2 }));
    expect(withSetAside(whole, run('-x:a'), ['sib'])).toEqual(run('-x:a -sib', { exitCode: 2 }));
    expect(withSetAside(whole, bare(1), ['sib'])).toBe(whole);
  });
});
