import { describe, expect, it } from 'vitest';
import {
  cargoPattern,
  readCargoList,
  readCargoOutcomes,
} from '../../../../src/core/analysis/mutation/formats/cargo-mutants.js';
import { describeDiff } from '../../../../src/core/analysis/mutation/formats/diff.js';
import { readGremlinsReport } from '../../../../src/core/analysis/mutation/formats/gremlins.js';
import { readInfectionLog, skippedByInfection } from '../../../../src/core/analysis/mutation/formats/infection.js';
import { readMutmut2Report } from '../../../../src/core/analysis/mutation/formats/mutmut2.js';
import { readMutmut3Results } from '../../../../src/core/analysis/mutation/formats/mutmut3.js';
import { OVER_THE_CAP, readStrykerReport } from '../../../../src/core/analysis/mutation/formats/stryker.js';

const json = JSON.stringify;
const span = (first: number, last: number) => ({ start: { line: first, column: 3 }, end: { line: last, column: 8 } });

it.each([
  ['--- a\n+++ b\n@@ @@\n same\n-  a --- b\n-c\n+  d\n+e ', '`a --- b c` became `d e`'],
  ['- a \n+ ', '`a` was removed'],
  ['- \n+ a ', '`a`'],
  ['+ ', ''],
])('describes the diff %j as %j', (diff, words) => expect(describeDiff(diff)).toBe(words));

it('rejects a truncated report', () => {
  const readers = [readStrykerReport, readCargoList, readCargoOutcomes, readGremlinsReport, readInfectionLog];
  expect(readers.flatMap((read) => read('{"files":', '/p') ?? 'none')).toEqual(Array(5).fill('none'));
});

describe('Stryker', () => {
  const read = (...mutants: object[]) => {
    const usual = { mutatorName: 'Equality', replacement: 'a < b', status: 'Killed', location: span(2, 2) };
    const file = { source: 'first\n  a > b;\n', mutants: mutants.map((mutant) => ({ ...usual, ...mutant })) };
    return readStrykerReport(json({ files: { 'a.js': file } }));
  };

  it.each([
    ['Killed', 'killed'],
    ['Timeout', 'killed'],
    ['Survived', 'survived'],
    ['NoCoverage', 'uncovered'],
    ['CompileError', 'unviable'],
    ['RuntimeError', 'unviable'],
    ['Ignored', 'ignored'],
    ['Pending', 'untested'],
  ])('takes %s as %s', (reported, status) => {
    const mutant = { file: 'a.js', line: 2, endLine: 2, change: 'Equality: `a > b` became `a < b`', status };
    expect(read({ status: reported })).toEqual({ found: [mutant], tried: [mutant] });
  });

  it('counts a mutant over the cap as found, and not as tried', () => {
    expect(read({ status: 'CompileError', statusReason: OVER_THE_CAP })).toMatchObject({ found: [{}], tried: [] });
  });

  it('quotes the original code only if it is on one line', () => {
    const changes = read({ location: span(1, 2) }, { replacement: undefined })?.found.map(({ change }) => change);
    expect(changes).toEqual(['Equality: `a < b`', 'Equality: `a > b` was removed']);
  });

  it('reads no report with a status that it does not know', () => expect(read({ status: 'New' })).toBeUndefined());
});

describe('cargo-mutants', () => {
  const entry = { name: 'a.rs:2:3: replace + with * in f', file: 'a.rs', span: span(2, 4), replacement: '*' };
  const mutant = { name: entry.name, file: 'a.rs', line: 2, endLine: 4, change: 'replace + with * in f' };
  const outcomes = (baseline: string, summary: string) => [
    { scenario: 'Baseline', summary: baseline },
    { scenario: { Mutant: entry }, summary },
  ];

  it.each([
    ['CaughtMutant', 'killed'],
    ['Timeout', 'killed'],
    ['MissedMutant', 'survived'],
    ['Unviable', 'unviable'],
    ['Success', 'untested'],
    ['Failure', 'untested'],
  ])('takes %s as %s', (summary, status) => {
    expect(readCargoOutcomes(json({ outcomes: outcomes('Success', summary) }))).toEqual([{ ...mutant, status }]);
  });

  it('reads no outcomes if the tests fail without a mutant', () => {
    expect(readCargoOutcomes(json({ outcomes: outcomes('Failure', 'CaughtMutant') }))).toBeUndefined();
  });

  it('selects a mutant by its name, or by its place in a release that gives none', () => {
    const listed = readCargoList(json([entry, { ...entry, name: undefined }]));
    expect(listed).toEqual([
      { ...mutant, status: 'untested' },
      { ...mutant, name: 'a.rs:2:3: ', change: 'replace with `*`', status: 'untested' },
    ]);
    expect(listed?.map(cargoPattern)).toEqual(['^a\\.rs:2:3: replace \\+ with \\* in f$', '^a\\.rs:2:3: ']);
  });
});

it.each([
  ['KILLED', 'killed'],
  ['TIMED OUT', 'killed'],
  ['LIVED', 'survived'],
  ['NOT COVERED', 'uncovered'],
  ['NOT VIABLE', 'unviable'],
  ['RUNNABLE', 'untested'],
  ['SKIPPED', 'untested'],
])("takes gremlins' %s as %s", (reported, status) => {
  const files = [{ file_name: 'a.go', mutations: [{ line: 2, column: 7, type: 'INVERT', status: reported }] }];
  expect(readGremlinsReport(json({ files }))).toEqual([
    { file: 'a.go', line: 2, change: 'INVERT at column 7', status },
  ]);
});

describe('Infection', () => {
  it.each([
    ['killed', 'killed'],
    ['killedByStaticAnalysis', 'killed'],
    ['timeouted', 'killed'],
    ['errored', 'killed'],
    ['escaped', 'survived'],
    ['uncovered', 'uncovered'],
    ['syntaxErrors', 'unviable'],
    ['ignored', 'ignored'],
  ])('takes its list `%s` as %s', (list, status) => {
    const mutator = { mutatorName: 'Plus', originalFilePath: '/p/app/A.php', originalStartLine: 2 };
    const empty = { killed: [], timeouted: [], errored: [], escaped: [], uncovered: [] };
    expect(readInfectionLog(json({ ...empty, [list]: [{ mutator, diff: '-a\n+b' }] }), '/p')).toEqual([
      { file: 'app/A.php', line: 2, change: 'Plus: `a` became `b`', status },
    ]);
  });

  it('counts the mutants that it skipped', () => {
    expect([json({ stats: { skippedCount: 2 } }), ''].map(skippedByInfection)).toEqual([2, 0]);
  });
});

describe('mutmut 2', () => {
  const ids = { killed: '3 12\n', skipped: '4' };
  const report = (id: number | string, inside: string, tests = 1) =>
    `<testsuites><testsuite tests="${tests}"><testcase name="Mutant #${id}" file="a.py" line="2">${inside}</testcase></testsuite></testsuites>`;

  it.each([
    [12, '', 'killed', ''],
    [4, '', 'ignored', ''],
    [1, '', 'untested', ''],
    [1, '<failure message="bad_survived">-1\n+2</failure>', 'survived', '`1` became `2`'],
    [3, '<failure message="untested"/>', 'untested', ''],
    [1, '<error message="bad_timeout"/>', 'killed', ''],
    [1, '<error message="ok_suspicious"/>', 'killed', ''],
    [3, '<error message="untested"/>', 'untested', ''],
  ])('takes mutant %s with %j as %s', (id, inside, status, change) => {
    expect(readMutmut2Report(report(id, inside), ids)).toEqual([
      { name: `${id}`, file: 'a.py', line: 2, change, status },
    ]);
  });

  it('reads a report without mutants', () => {
    expect(readMutmut2Report('<testsuites><testsuite tests="0"/></testsuites>', ids)).toEqual([]);
  });

  it.each([report(1, '', 2), report('1 --all', ''), report(1, '').replace('</testsuites>', '')])(
    'refuses %s',
    (xml) => {
      expect(readMutmut2Report(xml, ids)).toBeUndefined();
    },
  );
});

describe('mutmut 3', () => {
  const add = (name: string, sum = 'a + 1') =>
    `async def ${name}(a):\n    def inner():\n        pass\n    return ${sum}\n`;
  const area = (name: string, side = '2') => `    def ${name}(self, side=${side}):\n        return side\n`;
  const source = `import os\n${add('add')}class Box:\n${area('area')}def last():\n    pass`;
  const mutated = [
    add('x_add__mutmut_orig'),
    add('x_add__mutmut_12', 'a - 1'),
    add('x_add__mutmut_2'),
    'class Box(Base):\n',
    area('xǁBoxǁarea__mutmut_orig'),
    area('xǁBoxǁarea__mutmut_1', '3'),
  ].join('');
  const read = (results: string, file = 'src/pkg/m.py') => readMutmut3Results(results, [{ file, source, mutated }]);

  it.each([
    ['x_add__mutmut_12', { line: 5, change: '`return a + 1` became `return a - 1`' }],
    ['xǁBoxǁarea__mutmut_1', { line: 7, change: '`def (self, side=2):` became `def (self, side=3):`' }],
    ['x_add__mutmut_2', { line: 2, endLine: 5 }],
    ['x_add__mutmut_3', { line: 2, endLine: 5 }],
    ['x_last__mutmut_1', { line: 9, endLine: 10 }],
    ['x_gone__mutmut_1', { line: 1, endLine: 10 }],
  ])('places %s at %j', (mutant, place) => {
    const name = `pkg.m.${mutant}`;
    expect(read(`noise\n    ${name}: killed \r\n    pkg.other.${mutant}: killed`)).toEqual([
      { name, file: 'src/pkg/m.py', change: name, status: 'killed', ...place },
    ]);
  });

  it.each([
    ['timeout', 'killed'],
    ['segfault', 'killed'],
    ['survived', 'survived'],
    ['suspicious', 'survived'],
    ['no tests', 'uncovered'],
    ['caught by type check', 'unviable'],
    ['skipped', 'ignored'],
    ['not checked', 'untested'],
  ])('takes "%s" as %s', (reported, status) => {
    expect(read(`pkg.m.x_add__mutmut_2: ${reported}`)).toMatchObject([{ status }]);
  });

  it.each([
    ['pkg/__init__.py', 'pkg'],
    ['pkg/src/m.py', 'pkg.src.m'],
  ])('knows %s as the module %s', (file, module) => {
    expect(read(`${module}.x_add__mutmut_2: killed`, file)).toMatchObject([{ file }]);
  });
});
