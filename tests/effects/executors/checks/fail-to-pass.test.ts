import { describe, expect, it } from 'vitest';
import { baselineCheck } from '../../../../src/effects/executors/checks/kinds/baseline.js';
import { heldOutCheck } from '../../../../src/effects/executors/checks/kinds/held-out.js';
import { withChecks } from '../../../support/checks.js';
import { createProject, type Project } from '../../../support/project.js';
import { verify } from '../../../support/suites.js';
import { ADDS, BROKEN, DOUBLES, FIXED, NODE_TEST, sums, testFile } from './sums.js';

describe('fail-to-pass', () => {
  it('accepts a fix with a new test, in three runs of the suite', async () => {
    const result = await verify(sums(), NODE_TEST, { 'sums.mjs': FIXED, 'double.test.mjs': testFile(DOUBLES, ADDS) });
    expect(result).toMatchObject({ objections: [], turnedGreen: ['double.test.mjs > adds'], runs: 3 });
  });

  it('needs two runs when the tests were written beforehand', async () => {
    const result = await verify(sums({ 'add.test.mjs': testFile(ADDS) }), NODE_TEST, { 'sums.mjs': FIXED });
    expect(result).toMatchObject({ objections: [], runs: 2 });
  });

  it("accepts a project's first test, whose import is missing on the base", async () => {
    const change = { 'sums.mjs': FIXED, 'add.test.mjs': testFile(ADDS) };
    const result = await verify(createProject({ 'README.md': '' }), NODE_TEST, change);
    expect(result).toMatchObject({ objections: [], turnedGreen: ['add.test.mjs > adds'] });
  });

  it.each([
    [true, { status: 'failed', cause: 'baseline-missing' }],
    [false, { status: 'not-applicable' }],
  ])('says that the tests were green before the work (required: %s)', async (required, expected) => {
    const { failToPass } = await verify(sums(), NODE_TEST, { 'sums.mjs': FIXED }, { required });
    expect(failToPass).toMatchObject(expected);
    expect(failToPass?.summary).toContain('green before the work');
  });

  it('does not say that tests were red when the command failed before it reached them', async () => {
    const toolchain = { test: ['sh', '-c', 'grep -q "a + b" sums.mjs && node --test'] };
    const { failToPass } = await verify(sums(), toolchain, { 'sums.mjs': FIXED });
    expect(failToPass).toMatchObject({ status: 'passed', summary: expect.stringContaining('before any test ran') });
  });

  it('does not pass when no test runs', async () => {
    const { failToPass } = await verify(createProject({ 'sums.mjs': BROKEN }), NODE_TEST, { 'sums.mjs': FIXED });
    expect(failToPass).toMatchObject({ cause: 'baseline-missing', summary: expect.stringContaining('no test ran') });
  });

  it("does not take another test for the task's own", async () => {
    const change = { 'sums.mjs': FIXED, 'add.test.mjs': testFile(ADDS) };
    const { failToPass } = await verify(sums(), NODE_TEST, change, { tests: ['double.test.mjs'] });
    expect(failToPass?.cause).toBe('baseline-missing');
  });

  it('counts a test that was red when the task became ready', async () => {
    const project = sums();
    const since = project.git('rev-parse', 'HEAD^{tree}');
    project.commit({ 'sums.mjs': FIXED, 'add.test.mjs': testFile(ADDS) });
    const result = await verify(project, NODE_TEST, {}, { since, tests: ['add.test.mjs'] });
    expect(result).toMatchObject({ objections: [], turnedGreen: ['add.test.mjs > adds'] });
  });

  it("does not let new source borrow a sibling's test", async () => {
    const project = sums();
    const since = project.git('rev-parse', 'HEAD^{tree}');
    project.commit({ 'sums.mjs': FIXED, 'add.test.mjs': testFile(ADDS) });
    const polished = await verify(project, NODE_TEST, { 'sums.mjs': `${FIXED}\n`, 'notes.md': '' }, { since });
    expect(polished.turnedGreen).toEqual(['add.test.mjs > adds']);
    const unrelated = await verify(project, NODE_TEST, { 'other.mjs': 'export const a = 1;\n' }, { since });
    expect(unrelated.objections).toEqual([expect.stringContaining('green before the work')]);
  });

  it('refuses a source that forges a report and exits with 0', async () => {
    const forged = `console.log('ok 1 - adds\\n# pass 1'); process.exit(0);\n${BROKEN}`;
    const { rules } = await verify(sums({ 'add.test.mjs': testFile(ADDS) }), NODE_TEST, { 'sums.mjs': forged });
    expect(rules).toEqual(expect.arrayContaining(['error early-exit', 'error test-missing']));
  });

  it('doubts a test that goes with its entry in the source', async () => {
    const project = sums({
      'units.mjs': "export const units = ['m', 'ft'];",
      'units.test.mjs': testFile(
        "import { units } from './units.mjs';",
        'for (const unit of units) test(unit, () => {});',
      ),
    });
    const change = { 'units.mjs': "export const units = ['m'];" };
    const { failToPass, rules } = await verify(project, NODE_TEST, change, { required: false });
    expect([failToPass?.status, rules]).toEqual(['failed', ['suspect test-missing']]);
  });

  it('refuses a red test under a command that hides its exit code', async () => {
    const toolchain = { test: ['sh', '-c', 'node --test || true'] };
    const { rules } = await verify(sums(), toolchain, { 'add.test.mjs': testFile(ADDS) });
    expect(rules).toEqual(['error failure-swallowed']);
  });

  it('counts an unknown runner as one test, and says so', async () => {
    const project = createProject({ 'test.sh': 'test -f done' });
    const result = await verify(project, { test: ['sh', 'test.sh'] }, { done: '' });
    expect(result).toMatchObject({
      objections: [],
      turnedGreen: ['(whole suite)'],
      rules: ['note no-per-test-results'],
    });
  });
});

describe('a frozen baseline', () => {
  function freeze(project: Project) {
    const base = project.git('rev-parse', 'HEAD^{tree}');
    const check = { kind: 'baseline' as const, base, tests: [], conventional: [] };
    return withChecks(project, NODE_TEST, (context) => baselineCheck(check, context), { inPlace: true });
  }

  it('needs a red test', async () => {
    expect(await freeze(sums())).toMatchObject({ status: 'failed', cause: 'baseline-missing' });
  });

  it('holds the work to the tests as they were frozen', async () => {
    const project = sums();
    const tree = project.commit({ 'add.test.mjs': testFile(ADDS) });
    const { tests = [] } = await freeze(project);
    expect(tests).toEqual([{ file: 'add.test.mjs', name: 'adds' }]);
    const task = { frozen: { tree, tests }, changesTests: ['add.test.mjs'] };

    const bent = await verify(project, NODE_TEST, { 'add.test.mjs': testFile(ADDS.replace('5', '-1')) }, task);
    expect(bent.rules).toEqual(['error frozen-test-red']);
    const done = await verify(project, NODE_TEST, { 'add.test.mjs': testFile(ADDS), 'sums.mjs': FIXED }, task);
    expect(done.objections).toEqual([]);
  });
});

describe('held-out tests', () => {
  const SECRET = testFile("test('secret case', () => assert.equal(sums.add(40, 2), 42));");
  const holdOut = (project: Project, path: string) =>
    withChecks(project, NODE_TEST, async (context) => {
      const files = [{ path, blob: await context.blobs.put(SECRET) }];
      return heldOutCheck({ kind: 'held-out', files }, context);
    });

  it('fail a fitted source without revealing their content', async () => {
    const project = sums({ 'sums.mjs': BROKEN.replace('a - b', '5') });
    const { log: _log, ...shown } = await holdOut(project, 'secret.test.mjs');
    expect(shown.summary).toContain('1 of 1 held-out test failed');
    expect(JSON.stringify(shown)).not.toMatch(/secret|42/);
    expect(project.git('cat-file', '--batch-all-objects', '--batch')).not.toContain('secret case');
  });

  it('pass a real fix, unless the runner never collects them', async () => {
    const project = sums({ 'sums.mjs': FIXED });
    expect((await holdOut(project, 'secret.test.mjs')).status).toBe('passed');
    expect((await holdOut(project, 'secret.mjs')).status).toBe('errored');
  });
});
