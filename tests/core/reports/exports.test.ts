import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { describe, expect, it } from 'vitest';
import { inTotoStatements } from '../../../src/core/reports/exports/in-toto.js';
import { junitXml } from '../../../src/core/reports/exports/junit.js';
import { resultsOf, toSarif } from '../../../src/core/reports/exports/sarif.js';
import type { CheckResult } from '../../../src/core/schema/values/check-result.js';
import { BLOB, failed, PASSED, type Story } from '../../support/story.js';
import { dagRun, failing } from '../workflows/world.js';
import { stories } from './audit/stories.js';
import { steady, steadyJson } from './steady.js';
import { checking, inEditor, loop, NO_LOGIN, redTest } from './worlds.js';

describe('JUnit', () => {
  const suiteOf = ({ state }: Story) =>
    new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '' }).parse(junitXml(state)).testsuites.testsuite;
  const failuresIn = (run: Story) =>
    [suiteOf(run).testcase].flat().flatMap(({ name, failure }) => (failure ? [`${name} ${failure.type}`] : []));

  it('passes only what has evidence', async () => {
    const imported = [{ task: 'old', status: 'DONE' as const, durationMs: 1500 }];
    const run = inEditor({ old: [], true: [], bad: [], after: ['bad'], parked: { tier: 'T4' } }, { imported });
    run.complete('true').complete('bad', redTest());
    await expect(steady(run, junitXml(run.state))).toMatchFileSnapshot('snapshots/junit.txt');
  });

  it('keeps any output as text', () => {
    const run = inEditor({ a: [] }).complete('a', redTest(']]> </failure> <a b="&">\x00\x1b[31m\ufffe\uffff'));
    expect(XMLValidator.validate(junitXml(run.state))).toBe(true);
    expect(suiteOf(run).testcase.failure['#text']).toContain(']]> </failure> <a b="&">\ufffd\ufffd[31m\ufffd\ufffd\n');
  });

  it.each<[string, () => Story, string[]]>([
    [
      'a task that has used its attempts',
      () => dagRun({ a: [] }, loop({ maxAttempts: 1 })).settle(redTest()),
      ['a test'],
    ],
    ['a task that was given up', () => inEditor({ a: [], b: [] }).fail('a'), ['a FAILED']],
    [
      'a failed task, and not its run as well',
      () => dagRun({ a: { prompt: null, proof: ['no'] }, b: [] }).settle({ check: failing('no') }),
      ['a proof'],
    ],
    ['a run that is halted', () => dagRun({ a: [] }).settle(NO_LOGIN), ['(run) HALTED']],
    ['nothing in a run that is DONE', () => dagRun({ a: [] }).settle(), []],
    ['nothing in a run that is under way', () => dagRun({ a: [] }), []],
  ])('fails %s', (_, tell, failures) => {
    expect(failuresIn(tell())).toEqual(failures);
  });

  it('fails a run that ended with no failed task', () => {
    expect(suiteOf(dagRun({}).do('cancel', { reason: 'enough' }))).toMatchObject({
      failures: '1',
      testcase: { name: '(run)', classname: 'story', time: '0.000', failure: { message: 'enough', type: 'CANCELLED' } },
    });
  });
});

describe('in-toto', () => {
  it('attests the landed tree, and says nothing of an import or a failure', async () => {
    const scope = { files: { config: { path: 'alembic.config.json', blob: BLOB }, dag: undefined } };
    const run = inEditor({ old: [], a: [], bad: [] }, { scope, imported: [{ task: 'old', status: 'DONE' }] });
    const lint = { status: 'not-applicable', summary: 'nothing to lint' } as const;
    run
      .complete('a', checking({ build: { ...PASSED, command: ['make'], log: BLOB }, lint }))
      .complete('bad', redTest());
    await expect(steadyJson(run, inTotoStatements(run.state))).toMatchFileSnapshot('snapshots/in-toto.txt');
  });

  const excused = [{ task: 'b', test: { file: 'b.js', name: 'b works' } }];
  it.each<[string, () => Story, string[]]>([
    ['a waiver', stories['a waived finding'], ['lint']],
    ['--no-verify', stories['--no-verify'], []],
    ['an excused test', () => inEditor({ a: [] }).complete('a', checking({ test: { ...PASSED, excused } })), []],
  ])('warns of %s', (_, tell, warnedTests) => {
    expect(inTotoStatements(tell().state)).toMatchObject([{ predicate: { result: 'WARNED', warnedTests } }]);
  });
});

describe('SARIF', () => {
  const sarifOf = (prefix: string, ...results: CheckResult[]) =>
    JSON.parse(
      JSON.stringify(
        toSarif(
          results.map((result) => ({ check: 'fit', tree: '', seq: 1, durationMs: 1, ...result })),
          prefix,
          [
            { file: 'a.js', line: 7 },
            { file: 'b.js', line: 9 },
          ],
        ),
      ),
    );
  const finding = (severity: 'error' | 'suspect' | 'warning' | 'note') => ({
    rule: 'rule',
    severity,
    message: severity,
  });

  it("places a finding by its path from the repository's top", () => {
    const findings = [{ ...finding('error'), file: 'my src/#1.js', line: 3 }, finding('note')];
    const result = (level: string, physicalLocation: object, text = level) => ({
      ruleId: 'fit/rule',
      level,
      message: { text },
      locations: [{ physicalLocation }],
    });
    const some = { text: expect.stringMatching(/\w/) };
    expect(sarifOf('app/', { ...failed(), findings })).toEqual({
      $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
      version: '2.1.0',
      runs: [
        {
          tool: {
            driver: {
              name: 'alembic',
              rules: [{ id: 'fit/rule', shortDescription: some, fullDescription: some, help: some }],
            },
          },
          results: [
            result('error', { artifactLocation: { uri: 'app/my%20src/%231.js' }, region: { startLine: 3 } }),
            result(
              'note',
              { artifactLocation: { uri: 'app/a.js' }, region: { startLine: 7 } },
              'The whole change: note',
            ),
          ],
        },
      ],
    });
  });

  it('follows the verdict where the examiner objects, or settles a doubt', () => {
    const doubted = { check: 'fit', ...failed(), findings: [finding('suspect')] };
    const objecting = { status: 'FAILED', verdict: { failure: { check: 'examiner', summary: 'wrong' } } };
    expect(resultsOf(objecting as never, [{ check: 'fit', ...PASSED }])).toMatchObject([
      { status: 'passed' },
      { check: 'examiner', status: 'failed' },
    ]);
    expect(resultsOf({ status: 'DONE' } as never, [doubted])).toMatchObject([
      { status: 'passed', findings: [{ severity: 'note' }] },
    ]);
  });

  it.each<[CheckResult, string[]]>([
    [PASSED, []],
    [{ status: 'not-applicable', summary: 'no source' }, []],
    [{ ...PASSED, findings: [finding('warning')] }, ['fit/rule warning a.js The whole change: warning']],
    [{ ...failed(), findings: [finding('suspect')] }, ['fit/rule error a.js The whole change: suspect']],
    [
      { ...failed(), findings: [finding('warning')] },
      ['fit/failed error a.js The whole change: it failed\nboom', 'fit/rule warning a.js The whole change: warning'],
    ],
    [{ ...failed(), findings: [{ ...finding('error'), file: 'b.js' }] }, ['fit/rule error b.js error']],
    [{ ...failed(), findings: [{ ...finding('error'), file: 'gone.js' }] }, ['fit/rule error a.js gone.js: error']],
    [{ status: 'errored', summary: 'no tool' }, ['fit/errored error a.js The whole change: no tool']],
  ])('reads as clean only what passed: %j', (result, lines) => {
    const found = [];
    for (const { ruleId, level, locations, message } of sarifOf('', result).runs[0].results)
      found.push(`${ruleId} ${level} ${locations[0].physicalLocation.artifactLocation.uri} ${message.text}`);
    expect(found).toEqual(lines);
  });
});
