import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseCargoTest } from '../src/core/analysis/suites/formats/cargo.js';
import { FRAME, parseGoTest } from '../src/core/analysis/suites/formats/go.js';
import { parseJestReport } from '../src/core/analysis/suites/formats/jest.js';
import { parseJunit } from '../src/core/analysis/suites/formats/junit.js';
import { parseNodeTestEvents } from '../src/core/analysis/suites/formats/node-test.js';
import { type Reading, TestResult } from '../src/core/analysis/suites/report.js';
import { damaged } from './damaged.js';

const SEEDED = { seed: 3, numRuns: 500 };

const nodeEvent = (type: string, name: string) =>
  JSON.stringify({ type, name, nesting: 0, file: 'a.js', isSuite: false, isSkipped: false, onlySubtestsFailed: false });
const jestCase = (title: string, status: string) => ({ ancestorTitles: [], title, status });

/** In each report the test `red` fails, and then `green` passes. */
const REPORTS: [string, string, (text: string) => Reading | undefined][] = [
  [
    'jest',
    JSON.stringify({
      testResults: [
        { name: 'a.js', status: 'failed', assertionResults: [jestCase('red', 'failed'), jestCase('green', 'passed')] },
      ],
    }),
    parseJestReport,
  ],
  [
    'node:test',
    [
      ...['red', 'green'].map((name) => nodeEvent('test:enqueue', name)),
      nodeEvent('test:fail', 'red'),
      nodeEvent('test:pass', 'green'),
    ].join('\n'),
    parseNodeTestEvents,
  ],
  [
    'JUnit',
    '<testsuites><testsuite tests="2" failures="1"><testcase name="red"><failure>no</failure></testcase><testcase name="green"/></testsuite></testsuites>',
    parseJunit,
  ],
  [
    'go test',
    `${FRAME}--- FAIL: red (0.00s)\n${FRAME}--- PASS: green (0.00s)\n${FRAME}FAIL\nFAIL\tshop\t0.1s\n`,
    (text) => parseGoTest(text.split('\n'), true),
  ],
  [
    'cargo test',
    '  Running unittests src/lib.rs\nrunning 2 tests\ntest red ... FAILED\ntest green ... ok\ntest result: FAILED. 1 passed; 1 failed; 0 ignored\n',
    (text) => parseCargoTest(text.split('\n')),
  ],
];

const statusOf = (reading: Reading | undefined, test: string) =>
  reading?.tests.find(({ name }) => name === test)?.status;

function looksGreen({ tests, stopped }: Reading = { tests: [] }) {
  return tests.length > 0 && stopped === undefined && tests.every(({ status }) => status !== 'failed');
}

describe.each(REPORTS)('a report of %s', (_, report, read) => {
  it('is read whole', () => {
    const reading = read(report);
    expect([statusOf(reading, 'red'), statusOf(reading, 'green'), reading?.stopped]).toEqual([
      'failed',
      'passed',
      undefined,
    ]);
  });

  it('never shows a failed test as passed in a complete run, however it is damaged', () => {
    const property = fc.property(damaged(report), (text) => {
      const reading = read(text);
      TestResult.array().parse(reading?.tests ?? []);
      return statusOf(reading, 'red') !== 'passed' || !looksGreen(reading);
    });
    fc.assert(property, SEEDED);
  });

  it('is never a complete run of passing tests when it is cut short', () => {
    for (let length = 0; length < report.length; length += 1) {
      expect(looksGreen(read(report.slice(0, length)))).toBe(false);
    }
  });

  // A test may print anything. A pattern that backtracks would run into the test's timeout here.
  it.each(['test a ... ', '--- PASS: ', '<a>', '[', '<!DOCTYPE a [<!ENTITY b "&b;">]><a>&b;</a>'])(
    'has no passing test in a flood of %s',
    (piece) => {
      const { tests = [] } = read(piece.repeat(20_000)) ?? {};
      expect(tests.filter(({ status }) => status === 'passed')).toEqual([]);
    },
  );
});

it.each([
  ['nested past any stack', `${'<testsuite>'.repeat(20_000)}${'</testsuite>'.repeat(20_000)}`],
  ['with an external entity', '<!DOCTYPE a [<!ENTITY b SYSTEM "absent.txt">]><testsuite name="&b;"/>'],
  ['with a reserved name', '<testsuite><__proto__/><constructor/></testsuite>'],
])('does not crash on JUnit XML %s', (_, xml) => {
  expect(parseJunit(xml).tests).toEqual([]);
});
