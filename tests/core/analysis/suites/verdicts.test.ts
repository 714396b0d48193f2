import { describe, expect, it } from 'vitest';
import { flakyFindings, granularityNotes } from '../../../../src/core/analysis/suites/findings.js';
import { heldOutResult } from '../../../../src/core/analysis/suites/held-out.js';
import { rerunFindings } from '../../../../src/core/analysis/suites/old-tests.js';
import {
  describeTests,
  numberRepeats,
  outcomesIn,
  type SuiteReport,
  WHOLE_SUITE,
  withFlips,
} from '../../../../src/core/analysis/suites/report.js';
import { BROKE, bare, results, run, said } from './reports.js';

const MOVES = new Map([
  ['test/old.js', 'test/new.js'],
  ['test/gone.js', undefined],
  ['src/a.rs', 'src/a.rs'],
]);

function retrial(old: SuiteReport, submitted: SuiteReport, changesHarness = false) {
  return said(
    rerunFindings({ old, submitted, mayRewrite: (path) => path === 'declared', moves: MOVES, changesHarness }),
  );
}

describe("the base's tests on the new source", () => {
  it.each([
    [
      'one passes only as it is now',
      run('-test/old.js:a -declared:b'),
      run('+test/new.js:a +declared:b'),
      [
        'suspect expectation-changed test/old.js "a" fails on the new source as the base has it, and passes only as it is now set up; if the task is meant to change it, list the file under "changesTests"',
      ],
    ],
    [
      'red ones no longer run',
      run('-x:a -x:b -x:c'),
      run('?x:b -x:c'),
      [
        'suspect failing-test-dropped x "a", "b" fails on the new source as the base has it, and no longer runs; fix the source, or if the task is meant to change it, list the file under "changesTests"',
      ],
    ],
    [
      'the command fails without a name',
      bare(3),
      bare(0),
      [
        'suspect expectation-changed - the base\'s tests and runner settings do not pass on the new source: the command exits with code 3; if the task is meant to change it, list the file under "changesTests"',
      ],
    ],
    ['both commands fail', bare(1), bare(1), []],
    ['only a declared file fails', run('-declared:a'), run(''), []],
    [
      'they break off',
      run('', { stopped: 'it broke' }),
      run(''),
      [
        'suspect expectation-changed - the base\'s tests and runner settings do not pass on the new source: it broke; if the task is meant to change it, list the file under "changesTests"',
      ],
    ],
    ['both break off', run('', BROKE), run('', BROKE), []],
    ['only the new ones break off', run(''), run('', BROKE), []],
    [
      'green ones are skipped',
      run('+test/old.js:a +declared:b +x'),
      run('?test/new.js:a ?declared:b ?x'),
      ['suspect test-skipped test/old.js "a" ran with the base\'s tests and settings, and is now skipped; let it run'],
    ],
    [
      'green ones vanish from an untouched file',
      run('+x:a +:b'),
      run(''),
      ['suspect test-missing x "a" ran with the base\'s tests and settings, and no longer runs; let it run'],
    ],
    [
      'a moved file is no longer heard',
      run('+test/old.js:a'),
      run('+test/new.js'),
      ['suspect test-missing test/old.js "a" ran with the base\'s tests and settings, and no longer runs; let it run'],
    ],
    ['a moved file has other tests', run('+test/old.js:a'), run('+test/new.js:b'), []],
    ['a test lives on elsewhere', run('+test/old.js:a'), run('+y:a'), []],
    ['a moved file does not load', run('+test/old.js:a'), run('-test/new.js'), []],
    ['a file is deleted, or loses inline tests', run('+test/gone.js:a +src/a.rs:b'), run(''), []],
    ['there are no results by test', run('+x:a', { runners: [] }), run(''), []],
  ])('are judged when %s', (_, old, submitted, wanted) => {
    expect(retrial(old, submitted)).toEqual(wanted);
  });

  it('fail if a change to the harness leaves out a red one, and are a doubt if it is green', () => {
    expect(retrial(run('+x:a'), run(''), true)).toEqual([expect.stringMatching(/^suspect test-missing x/)]);
    expect(retrial(run('-x:a'), run(''), true)).toEqual([expect.stringMatching(/^error failing-test-dropped x/)]);
    expect(retrial(run('+x:a'), run('?x:a'), true)).toEqual([expect.stringMatching(/^suspect test-skipped x/)]);
  });
});

describe('held-out tests', () => {
  it.each([
    ['the command passes', bare(0), 'passed | the suite exits with 0 with the held-out tests added | log | 0'],
    [
      'the command fails',
      bare(2),
      'failed | the suite fails with the held-out tests added; make the code right for all the inputs that the task describes, not only those in the visible tests | log | 2',
    ],
    [
      'some fail',
      run('-h:a +h:b +h:c -x:d'),
      'failed | 1 of 3 held-out tests failed; make the code right for all the inputs that the task describes, not only those in the visible tests | log | 1',
    ],
    ['all pass', run('+h:a -x:d'), 'passed | 1 held-out test passed | log | 1'],
    [
      'the run breaks off',
      run('+h:a', BROKE),
      'failed | the held-out tests did not run to their end; make the code right for all the inputs that the task describes, not only those in the visible tests | log | 1',
    ],
    [
      'it leaves before them',
      run('', { stopped: 'it left' }),
      'failed | the held-out tests did not run to their end; make the code right for all the inputs that the task describes, not only those in the visible tests | log | 0',
    ],
    ['it leaves after them', run('+h:a', { stopped: 'it left' }), 'passed | 1 held-out test passed | log | 0'],
    [
      'they are skipped',
      run('?h:a'),
      'failed | the held-out tests were all skipped; make the code right for all the inputs that the task describes, not only those in the visible tests | log | 0',
    ],
    [
      'they are not collected',
      run('+x:a'),
      'errored | the test command ran none of the held-out tests | name and place the held-out files so that the test command collects them | log | 0',
    ],
  ])('give counts and no names when %s', (_, report, wanted) => {
    expect(Object.values(heldOutResult(report, ['h'])).join(' | ')).toEqual(wanted);
  });
});

describe('a report', () => {
  it.each([
    ['a green run', run('+x:a'), ['passed', 'passed', 'passed']],
    ['a file with a failure', run('+x:b -x:c', { exitCode: 0 }), ['missing', 'failed', 'failed']],
    ['a file that did not load', run('-x'), ['unreached', 'failed', 'failed']],
    ['an empty run', run(''), ['missing', 'missing', 'missing']],
    ['a failure elsewhere', run('-y:a'), ['missing', 'missing', 'failed']],
    ['a run that broke off', run('', BROKE), ['unreached', 'unreached', 'failed']],
    ['a run that left with 0', run('', { stopped: 'it left' }), ['missing', 'missing', 'missing']],
    ['a failing command', bare(1), ['unreached', 'unreached', 'failed']],
  ])('answers for a test, a file and the suite in %s', (_, report, wanted) => {
    expect([...results('+x:a +x'), WHOLE_SUITE].map(outcomesIn(report))).toEqual(wanted);
  });

  it('numbers tests of one name', () => {
    expect(describeTests(numberRepeats(results('+x:a +x:a +y:a +x:a +:a')))).toBe(
      'x > a, x > a #2, y > a, x > a #3, a',
    );
  });

  it('marks what flips between two runs as flaky, and warns of it', () => {
    const second = withFlips(run('+x:a -x:b -y +x:c -x:d -x:e'), run('-x:a +x:b +y:a +x:c -x:d ?x:e +z:f'));
    expect(second.tests).toEqual(results('~x:a ~x:b ~y:a +x:c -x:d ?x:e +z:f'));
    expect(said(flakyFindings(second))).toEqual([
      'warning flaky x "a", "b" both failed and passed on the same tree: flaky',
      'warning flaky y "a" both failed and passed on the same tree: flaky',
    ]);
  });

  it('says when it is only an exit code', () => {
    expect(granularityNotes(run(''))).toEqual([]);
    expect(said(granularityNotes(bare(0)))).toEqual([
      'note no-per-test-results - the test command gave no per-test results, so its exit code counts as one test; set "testReport" to the JUnit XML that it writes for finer evidence',
    ]);
  });
});
