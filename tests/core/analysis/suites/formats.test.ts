import { describe, expect, it } from 'vitest';
import { parseCargoTest, placeRustTests } from '../../../../src/core/analysis/suites/formats/cargo.js';
import { FRAME, GO_PROGRESS, parseGoTest, placeGoTests } from '../../../../src/core/analysis/suites/formats/go.js';
import { parseJestReport } from '../../../../src/core/analysis/suites/formats/jest.js';
import { parseJunit } from '../../../../src/core/analysis/suites/formats/junit.js';
import { declaresTests, parseNodeTestEvents } from '../../../../src/core/analysis/suites/formats/node-test.js';
import { describeTest, type Reading } from '../../../../src/core/analysis/suites/report.js';
import { results } from './reports.js';

function read(reading: Reading | undefined) {
  if (!reading) return 'not this runner';
  return [
    ...reading.tests.map((test) => `${test.status} ${describeTest(test)}`),
    ...(reading.stopped ? [reading.stopped] : []),
  ];
}

/** Events are written `type nesting name flag…`. */
function nodeEvents(text: string): string {
  const lines = text.split('; ').map((event) => {
    const [type, nesting, name, ...flags] = event.split(' ');
    const [isSuite, isSkipped, onlySubtestsFailed, elsewhere] = ['suite', 'skip', 'sub', 'elsewhere'].map((flag) =>
      flags.includes(flag),
    );
    const file = elsewhere ? 'b.js' : 'test/a.mjs';
    return JSON.stringify({
      type: `test:${type}`,
      name,
      nesting: Number(nesting),
      file,
      isSuite,
      isSkipped,
      onlySubtestsFailed,
    });
  });
  return `${lines.join('\n')}\n{"torn`;
}

describe('cargo test', () => {
  it.each([
    [
      '>Running unittests src/lib.rs (x)\nrunning 3 tests\ntest a::b ... ok\ntest c - should panic ... ok then FAILED\ntest d ... ignored, not ok\na test e ... ok\ntest f ... okay\ntest result: FAILED. 1 passed; 1 failed; 1 ignored',
      ['passed src/lib.rs > a::b', 'failed src/lib.rs > c', 'skipped src/lib.rs > d'],
    ],
    [
      '>Running tests/a.rs (x)\nrunning 1 test\ntest a ... ok\ntest result: ok. 1 passed; 0 failed; 0 ignored\n>Doc-tests a\nrunning 2 tests\ntest src/a.rs - A::b (line 12) ... ok\ntest src/a.rs - (line 1) ... ok\ntest result: ok. 2 passed; 0 failed; 0 ignored',
      ['passed tests/a.rs > a', 'passed src/a.rs > doc A::b', 'passed src/a.rs > doc '],
    ],
    ['>Running a\nrunning 0 tests', ['a test binary ended before it had reported each of its tests once']],
    [
      '>Running a\nrunning 1 test\ntest a ... ok\ntest result: ok. 0 passed; 0 failed; 0 ignored',
      ['passed a > a', 'a test binary ended before it had reported each of its tests once'],
    ],
    [
      '>Running a\nrunning 1 test\ntest a ... ok\ntest b ... ok\ntest result: ok. 1 passed; 0 failed; 0 ignored',
      ['passed a > a', 'passed a > b', 'a test binary ended before it had reported each of its tests once'],
    ],
    ['>Running a\nnot running 1 test\nrunning 1 test now\na test result: ok. 1 passed; 0 failed; 0 ignored', []],
    ['Running a\nis Running a', 'not this runner'],
  ])('is read: %j', async (text, wanted) => {
    expect(read(parseCargoTest(text.replaceAll('>', '  ').split('\n')))).toEqual(wanted);
  });

  it.each([
    ['side by side', 'test ui/x.rs ... ok\ntest x ... ok\ntest a ... ok\ntest a ... FAILED'],
    ['one at a time', 'test a ... test x ... ok\ntest ui/x.rs ... ok\nFAILED'],
  ])('leaves out what tests print when they run %s', (_, printed) => {
    const lines = ` Running t.rs\nrunning 1 test\n${printed}\ntest result: FAILED. 0 passed; 1 failed; 0 ignored`;
    expect(read(parseCargoTest(lines.split('\n'), new Map([['t.rs', 'fn a() {}']])))).toEqual(['failed t.rs > a']);
  });

  it('counts past nine', () => {
    const tests = ['ok', 'FAILED', 'ignored'].flatMap((word) => Array(10).fill(`test a ... ${word}`));
    const lines = [' Running a', 'running 30 tests', ...tests, 'test result: ok. 10 passed; 10 failed; 10 ignored'];
    expect(parseCargoTest(lines)).toEqual({ tests: expect.objectContaining({ length: 30 }) });
  });

  it.each([
    ['src/lib.rs', 'cart::tests::adds', 'src/cart.rs'],
    ['src/lib.rs', 'tests::adds', 'src/lib.rs'],
    ['tests/b.rs', 'cart::adds', 'tests/b.rs'],
    ['src/lib.rs', 'made_by_macro', 'src/lib.rs'],
  ])('places a test of %s called %s in %s', (file, name, place) => {
    const sources = new Map(
      ['tests/a.rs', 'src/cart.rs', 'src/lib.rs', 'tests/b.rs'].map((path) => [path, 'fn adds() {}']),
    );
    expect(placeRustTests([{ file, name, status: 'passed' }], sources)).toEqual([
      { file: place, name, status: 'passed' },
    ]);
  });
});

describe('go test', () => {
  it.each([
    [
      '--- PASS: TestA (0s)\n    --- SKIP: TestA/b (0s)\nPASS\nok  \tshop\t1s\n--- FAIL: TestB (0s)\nFAIL\nFAIL\tshop/b\t1s',
      ['passed shop > TestA', 'skipped shop > TestA/b', 'failed shop/b > TestB'],
    ],
    [
      'PASS\nok  \ta\nFAIL\tb [build failed]\nnot ok  \tc\nok  \td',
      ['the tests of b, d did not compile, or ended early'],
    ],
    ['?  a [no test files]\ndone', []],
    ['[no test files] here', 'not this runner'],
  ])('is read: %j', async (text, wanted) => {
    expect(read(parseGoTest(text.split('\n'), false))).toEqual(wanted);
  });

  it('ends a package on a framed line too', () => {
    expect(parseGoTest([`${FRAME}PASS`, `noise${FRAME}ok  \tshop`], true)).toEqual({ tests: [] });
  });

  it('has its progress lines filtered out', () => {
    const progress = ['=== RUN A', '    --- PASS: A', `${FRAME}PASS`];
    const rest = ['--- FAIL: A', 'PASSWORD', 'got === RUN'];
    expect([...progress, ...rest].filter((line) => GO_PROGRESS.test(line))).toEqual(progress);
  });

  it('places a test in the file that declares it, in the nearest module', () => {
    const test = '// func TestB(\nfunc TestA(t *T) {}';
    const sources = new Map([
      ['go.mod', '// module no\nmodule shop'],
      ['tool/go.mod', 'module  "x/tool"'],
      ['a_test.go', test],
      ['cart/a_test.go', test],
      ['tool/a_test.go', test],
    ]);
    const placed = placeGoTests(results('+shop:TestA/sub +shop/cart:TestA +x/tool:TestA +shop:TestB'), sources);
    expect(placed).toEqual(results('+a_test.go:TestA/sub +cart/a_test.go:TestA +tool/a_test.go:TestA +shop:TestB'));
  });
});

describe("jest's report", () => {
  const file = (status: string, ...statuses: string[]) => ({
    name: 'a.js',
    status,
    assertionResults: statuses.map((each) => ({ ancestorTitles: ['', 'cart'], title: each, status: each })),
  });

  it.each([
    [
      'a file that passes',
      file('passed', 'passed', 'todo'),
      ['passed a.js > cart > passed', 'skipped a.js > cart > todo'],
    ],
    [
      'a test that fails',
      file('failed', 'passed', 'failed'),
      ['passed a.js > cart > passed', 'failed a.js > cart > failed'],
    ],
    ['a hook that fails', file('failed', 'passed'), ['passed a.js > cart > passed', 'failed a.js > (whole file)']],
    ['something else', {}, ['the runner ended without writing its report']],
  ])('is read for %s', (_, report, wanted) => {
    expect(read(parseJestReport(JSON.stringify({ testResults: [report] })))).toEqual(wanted);
  });
});

describe('JUnit XML', () => {
  it.each([
    [
      '<testsuites><testsuite file="t/test_a.b.py" failures="1"><testcase classname="t.test_a.Cart" name="a"/><testcase name="b"><failure>&x;</failure></testcase><testcase/></testsuite></testsuites>',
      ['passed t/test_a.b.py > Cart > a', 'failed t/test_a.b.py > b'],
    ],
    [
      '<testsuite><testcase file="a.php::x" name="a"><skipped/></testcase><testcase classname="a.b.C" name="b"><error/></testcase><testcase classname="t/a.js" name="c"/><testcase name="d"/></testsuite>',
      ['skipped a.php > a', 'failed a/b/C > b', 'passed t/a.js > c', 'passed d'],
    ],
    [
      '<testsuite file="a.py"><testcase name="a"><error message="collection failure"/></testcase><testcase name="b"><skipped message="collection skipped"/></testcase></testsuite>',
      ['failed a.py > (whole file)', 'skipped a.py > (whole file)'],
    ],
    [
      '<testsuite file="a.php"><testcase name="a"><error type="RiskyTestError"/></testcase><testcase name="b"><error type="Risky"/><error type="Other"/></testcase></testsuite>',
      ['skipped a.php > a', 'failed a.php > b'],
    ],
    [
      '<testsuites><testsuite errors="0"/><testsuite errors="1"><testcase name="a"/></testsuite></testsuites>',
      ['passed a', 'the report counts a failure, and names no test for it'],
    ],
    [
      // As Gradle writes the tries of `a` and `b`, and two tests that are both called `c`.
      `<testsuite name="x.Y">${['a!', 'b!', 'c', 'c', 'a', 'b!'].map(([name, fails]) => `<testcase classname="x.Y" name="${name}">${fails ? '<failure/>' : ''}</testcase>`).join('')}</testsuite>`,
      ['flaky x/Y > a', 'failed x/Y > b', 'passed x/Y > c', 'passed x/Y > c'],
    ],
    ['<testsuite failures="1"/>', ['the report counts a failure, and names no test for it']],
    ['<testsuite failures="0" errors="0"><testcase name="a"/></testsuite>', ['passed a']],
    ['<testsuite><testcase name="a"/>', ['the runner ended without writing its report']],
  ])('is read: %s', async (xml, wanted) => {
    expect(read(parseJunit(xml))).toEqual(wanted);
  });
});

describe("node:test's events", () => {
  it.each([
    [
      'enqueue 0 cart; enqueue 1 a; start 0 old; start 0 cart; start 1 a; pass 1 a; pass 0 cart suite',
      ['passed test/a.mjs > cart > a'],
    ],
    [
      'start 0 cart; fail 1 a; fail 0 cart suite sub; fail 0 hook suite; pass 0 later suite skip',
      ['failed test/a.mjs > cart > a', 'failed test/a.mjs > hook', 'skipped test/a.mjs > later'],
    ],
    [
      'enqueue 0 test/a.mjs; pass 0 test/a.mjs; fail 0 a.mjs',
      ['passed test/a.mjs > (whole file)', 'failed test/a.mjs > (whole file)'],
    ],
    [
      'start 0 cart; pass 1 a.mjs; pass 0 st/a.mjs',
      ['passed test/a.mjs > cart > a.mjs', 'passed test/a.mjs > st/a.mjs'],
    ],
    [
      'enqueue 0 a; enqueue 0 b; pass 0 a; fail 0 c elsewhere',
      ['passed test/a.mjs > a', 'failed b.js > c', 'a test process exited before its tests had run'],
    ],
    ['enqueue 0 a; enqueue 0 b; enqueue 0 c; pass 0 a; fail 0 b', ['passed test/a.mjs > a', 'failed test/a.mjs > b']],
  ])('are read: %s', async (events, wanted) => {
    expect(read(parseNodeTestEvents(nodeEvents(events)))).toEqual(wanted);
  });

  it.each([
    ["import 'node:test';\ntest('a')", true],
    ['require("node:test");\nawait describe ("a")', true],
    ["import 'node:test';\nconst a = test('a')", false],
    ["import 'vitest';\ntest('a')", false],
  ])('are expected of %j: %s', (source, wanted) => {
    expect(declaresTests(source)).toBe(wanted);
  });
});
