import { describe, expect, it } from 'vitest';
import { testCheck } from '../../../../src/effects/executors/checks/kinds/test.js';
import { withChecks } from '../../../support/checks.js';
import { createProject } from '../../../support/project.js';
import { readSuite, verify } from '../../../support/suites.js';
import { ADDS, BROKEN, FIXED, NODE_TEST, sums, testFile } from './sums.js';

describe('per-test results', () => {
  it('names nested, skipped, repeated and unloadable tests behind npm and a lone reporter', async () => {
    const project = createProject({
      'package.json': { scripts: { test: 'npm run unit && echo done', unit: 'node --test --test-reporter=dot' } },
      'a.test.mjs': `import { describe, it } from 'node:test';
        describe('outer', () => { it('same', () => {}); it('same', () => { throw new Error(); }); it.skip('later'); });`,
      'b.test.mjs': "import './absent.mjs';",
    });
    expect((await readSuite(project, { test: ['npm', 'test'] })).statuses).toEqual({
      'a.test.mjs > outer > same': 'passed',
      'a.test.mjs > outer > same #2': 'failed',
      'a.test.mjs > outer > later': 'skipped',
      'b.test.mjs > (whole file)': 'failed',
    });
  });

  it('reads the JUnit XML of any runner, but not a report that was there before the run', async () => {
    const xml = '<testsuite><testcase classname="shop.CartTest" name="a &amp; b"/></testsuite>';
    const project = createProject({ 'src/test/shop/CartTest.java': '', 'report.txt': xml, 'out/old.xml': xml });
    const testReport = 'out/*.xml';
    expect(await readSuite(project, { test: ['true'], testReport })).toMatchObject({
      tests: [],
      stopped: expect.any(String),
    });
    const { statuses } = await readSuite(project, { test: ['cp', 'report.txt', 'out/new.xml'], testReport });
    expect(statuses).toEqual({ 'src/test/shop/CartTest.java > a & b': 'passed' });
  });
});

describe('the test gate', () => {
  const TRIPLES = testFile("test('triples', () => assert.equal(sums.triple(1), 3));");
  const excuse = [{ task: 'triple', tests: ['triple.test.mjs'] }];

  it('shows the failure as the runner printed it', async () => {
    const { gate } = await verify(sums(), NODE_TEST, { 'add.test.mjs': testFile(ADDS) }, { tests: ['add.test.mjs'] });
    expect(gate).toMatchObject({ status: 'failed', exitCode: 1, command: NODE_TEST.test });
    expect(gate?.summary).toContain('add.test.mjs > adds failed');
    expect(gate?.output).toContain('-1 !== 5');
  });

  it("does not blame a task for a sibling's red tests, and names them", async () => {
    const project = sums({ 'add.test.mjs': testFile(ADDS), 'triple.test.mjs': TRIPLES });
    const { gate, objections } = await verify(project, NODE_TEST, { 'sums.mjs': FIXED }, { excuse });
    expect(objections).toEqual([]);
    expect(gate?.excused).toEqual([{ task: 'triple', test: { file: 'triple.test.mjs', name: 'triples' } }]);
  });

  it("does not excuse a sibling's test that this work broke", async () => {
    const project = sums({ 'sums.mjs': `${BROKEN}export const triple = (n) => n * 3;`, 'triple.test.mjs': TRIPLES });
    const { gate } = await verify(project, NODE_TEST, { 'sums.mjs': FIXED }, { excuse });
    expect(gate?.status).toBe('failed');
  });

  it('excuses a sibling under a runner that gives only an exit code', async () => {
    const project = createProject({ 'tests/a.sh': 'test -f a', 'tests/b.sh': 'test -f b' });
    const toolchain = { test: ['sh', '-ec', 'for t in tests/*.sh; do sh $t; done'] };
    const { gate } = await verify(project, toolchain, { a: '' }, { excuse: [{ task: 'b', tests: ['tests/b.sh'] }] });
    expect(gate).toMatchObject({ status: 'passed', excused: [{ task: 'b', test: { file: 'tests/b.sh' } }] });
  });

  it('reports a test that flips on the same tree as flaky, and takes no evidence from it', async () => {
    const flips = `import fs from 'node:fs';
      test('flips', () => { const mark = process.env.OUTSIDE + '/ran'; const seen = fs.existsSync(mark);
        fs.writeFileSync(mark, ''); assert.ok(seen); });`;
    const project = sums({ 'add.test.mjs': testFile(ADDS), 'flip.test.mjs': testFile(flips) });
    const { objections, rules, turnedGreen } = await verify(project, NODE_TEST, { 'sums.mjs': FIXED });
    expect({ objections, rules }).toEqual({ objections: [], rules: ['warning flaky'] });
    expect(turnedGreen).toEqual(['add.test.mjs > adds']);
  });

  it.each([
    ['an ignored folder', "'data'"],
    ['the temporary folder', "os.tmpdir() + '/data'"],
  ])('does not call a test flaky that passes only on what its first run left in %s', async (_, path) => {
    const needsLeftovers = `import fs from 'node:fs'; import os from 'node:os';
      test('lists', () => { try { fs.readdirSync(${path}); } finally { fs.mkdirSync(${path}, { recursive: true }); } });`;
    const project = sums({
      '.gitignore': 'data\n',
      'add.test.mjs': testFile(ADDS),
      'old.test.mjs': testFile(needsLeftovers),
    });
    const { gate } = await verify(project, NODE_TEST, { 'sums.mjs': FIXED });
    expect(gate).toMatchObject({ status: 'failed', summary: expect.stringContaining('lists') });
  });

  it('is a fault of the environment when the runner is missing', async () => {
    const { gate } = await verify(sums(), { test: ['no-such-runner'] }, {});
    expect(gate?.status).toBe('errored');
  });

  it('keeps no report when none is asked for', async () => {
    await withChecks(sums(), NODE_TEST, async (context) => {
      expect((await testCheck({ kind: 'test' }, context)).status).toBe('passed');
      expect(context.suites.size).toBe(0);
    });
  });
});
