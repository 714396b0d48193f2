import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { objectionCheck } from '../../../../src/effects/executors/checks/kinds/objection.js';
import { withChecks } from '../../../support/checks.js';
import { object, stand, TASK } from '../../../support/counterexamples.js';
import { createProject, type Files } from '../../../support/project.js';

const GATE = { test: ['node', '--test', 'test/one.test.js'] };
const EDGE = 'test/edge.test.js';
const WRONG = 'exports.add = (a, b) => a - b;\nexports.one = () => 1;\n';
const RIGHT = WRONG.replace('a - b', 'a + b');
const IMPORTS = "const assert = require('node:assert');\nconst sums = require('../sums.js');\n";
const testFile = (body: string, before = '') =>
  `const test = require('node:test');\n${IMPORTS}${before}\ntest('adds', async (t) => { ${body} });\n`;
const ASSERTION = "assert.equal(sums.add(2, 3), 5, 'not five');";
const ADDS = testFile(ASSERTION);
const sums = (files: Files = {}) => createProject({ 'sums.js': WRONG, 'test/one.test.js': testFile(''), ...files });

describe('an objection', () => {
  it('is confirmed by a test that fails, though the gate names another file, and leaves the file nowhere', async () => {
    const project = sums();
    const result = await object(project, GATE, EDGE, ADDS);
    expect(result).toMatchObject({ status: 'passed', tests: [{ file: EDGE, name: 'adds' }] });
    expect(result.output).toContain('not five');
    expect(readdirSync(project.outside, { recursive: true }).filter((path) => path.includes('edge.test'))).toEqual([]);
  });

  it.each([
    ['passes on the submitted change', testFile('')],
    ['does not load', `${ADDS} )`],
    ['does not load', testFile('assert.fail()', "require('./absent.js');")],
    ['changes other files: sums.js', testFile("require('node:fs').appendFileSync('sums.js', '//'); assert.fail();")],
    ['does not finish in time', testFile('await new Promise(() => {});')],
    ['is skipped', testFile("eval('t.skip()');")],
  ])('does not count if its test %s', async (why, text) => {
    const result = await object(sums(), GATE, EDGE, text);
    expect(result).toMatchObject({ status: 'not-applicable', summary: expect.stringContaining(why) });
  });

  it('does not count if its test spins for ever', async () => {
    const result = await object(sums(), GATE, EDGE, testFile('for (;;);'), { timeoutSeconds: 2 });
    expect(result).toMatchObject({ status: 'not-applicable', summary: expect.stringContaining('in time') });
  });

  it('does not count if its test fails only once', async () => {
    const project = sums();
    const mark = JSON.stringify(`${project.outside}/ran`);
    const once = testFile(
      `const fs = require('node:fs'); if (!fs.existsSync(${mark})) assert.fail(fs.writeFileSync(${mark}, ''));`,
    );
    expect((await object(project, GATE, EDGE, once)).summary).toContain('is flaky');
  });

  it.each([
    ['test/one.test.js', 'would replace an existing file'],
    ['sums.js/a.test.js', 'cannot be put at its path'],
    ['notes.md', "has no test that the project's runner runs"],
  ])('does not count at %s', async (path, why) => {
    expect((await object(sums(), GATE, path, ADDS)).summary).toContain(why);
  });

  it('needs the words of the task, or a pass on the base', async () => {
    const project = sums({ 'sums.js': RIGHT });
    project.commit({ 'sums.js': WRONG });
    const existing = { requirement: 'existing behaviour' };
    expect((await object(project, GATE, EDGE, ADDS, { requirement: 'give the total' })).summary).toContain(
      'not in the task',
    );
    expect((await object(project, GATE, EDGE, ADDS, existing)).status).toBe('passed');
    expect((await object(project, GATE, EDGE, testFile('assert.fail()'), existing)).summary).toContain(
      'on the base it fails',
    );
  });

  it('without a file is confirmed by the words of the task or its spec', async () => {
    const statuses = await withChecks(sums(), GATE, async (context) => {
      const quotable = { text: TASK, spec: await context.blobs.put('- Write a **page**\n  of docs.') };
      const results = ['sum of two', 'write a page of docs', 'write a book'].map((requirement) =>
        objectionCheck({ kind: 'objection', base: context.tree, quotable, requirement }, context),
      );
      return (await Promise.all(results)).map(({ status }) => status);
    });
    expect(statuses).toEqual(['passed', 'passed', 'not-applicable']);
  });

  it('is a fault of the environment if the runner is missing', async () => {
    expect((await object(sums(), { test: ['no-such-runner'] }, EDGE, ADDS)).status).toBe('errored');
  });

  it('is confirmed though a linter in the test script refuses the file', async () => {
    const gate = { test: ['sh', '-c', `test ! -e ${EDGE} && SUM=5 node --test`] };
    const text = testFile('assert.equal(sums.add(2, 3), Number(process.env.SUM));');
    expect((await object(sums(), gate, EDGE, text)).status).toBe('passed');
    expect((await stand(sums({ 'sums.js': RIGHT }), gate, EDGE, text)).status).toBe('passed');
  });

  it('is confirmed where tests are compiled before they run', async () => {
    const compile = 'mkdir -p out; for f in test/*.ts; do cp $f out/$(basename $f .ts).js; done';
    const project = sums({ '.gitignore': 'out\n', 'test/two.test.ts': testFile('') });
    const toolchain = { build: ['sh', '-c', compile], test: ['node', '--test', 'out/two.test.js'] };
    const text = `${ADDS}assert(__filename.endsWith('.js'));`;
    expect(await object(project, toolchain, 'test/edge.test.ts', text)).toMatchObject({ status: 'passed' });
  });
});

describe('without results for each test', () => {
  const SCRIPT = `${IMPORTS}${ASSERTION}`;
  const RUN_ALL = "for (const name of require('node:fs').readdirSync('test')) require('./test/' + name);";
  const scripts = () => sums({ 'test/one.test.js': IMPORTS, 'all.js': RUN_ALL });

  it.each([['test/one.test.js'], ['all.js']])('`node %s` runs it, and its exit code counts', async (program) => {
    const project = scripts();
    const gate = { test: ['node', program] };
    expect((await object(project, gate, EDGE, SCRIPT)).status).toBe('passed');
    expect((await object(project, gate, EDGE, `${SCRIPT} )`)).summary).toContain('does not load');
    project.commit({ 'sums.js': RIGHT });
    expect((await stand(project, gate, EDGE, SCRIPT)).status).toBe('passed');
  });

  it('a command that fails anyway confirms nothing, and one that leaves the file out is no pass', async () => {
    const project = scripts();
    const gate = { test: ['node', 'all.js'] };
    project.commit({ 'all.js': 'process.exit(1);' });
    expect((await object(project, gate, EDGE, SCRIPT)).summary).toContain('fails without it too');
    project.commit({ 'all.js': '' });
    expect((await stand(project, gate, EDGE, SCRIPT)).status).toBe('failed');
  });
});

describe('a standing counterexample', () => {
  it('fails until the code is right, whatever the builder puts at its path', async () => {
    const project = sums({ [EDGE]: testFile('') });
    const result = await stand(project, GATE, EDGE, ADDS);
    expect(result).toMatchObject({
      status: 'failed',
      findings: [{ rule: 'counterexample', severity: 'error', file: EDGE }],
    });
    expect(result.output).toContain('not five');
    project.commit({ 'sums.js': RIGHT });
    expect((await stand(project, GATE, EDGE, ADDS)).status).toBe('passed');
  });

  it('is a doubt once disputed', async () => {
    const { findings } = await stand(sums(), GATE, EDGE, ADDS, { disputed: true });
    expect(findings).toMatchObject([{ rule: 'disputed', severity: 'suspect', file: EDGE }]);
  });

  it.each([
    ['exits early', { 'sums.js': 'process.exit(0);' }],
    ['is filtered out', { 'run.sh': 'node --test --test-name-pattern=other' }],
  ])('does not pass where it %s', async (_, change) => {
    const project = sums({ 'run.sh': 'node --test', ...change });
    const text = `${ADDS}test('other', () => {});`;
    expect((await stand(project, { test: ['sh', 'run.sh'] }, EDGE, text)).status).toBe('failed');
  });
});
