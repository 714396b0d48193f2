import { describe, expect, it } from 'vitest';
import { fitCheck } from '../../../../src/effects/executors/checks/kinds/fit.js';
import { reviewCheck } from '../../../../src/effects/executors/checks/kinds/review.js';
import { withChecks } from '../../../support/checks.js';
import { createProject, GREEN_GATES } from '../../../support/project.js';

const TEST = `import assert from 'node:assert';
import { test } from 'node:test';
import { area } from './area.mjs';
test('area', () => assert.equal(area(3, 7), 21));
`;

async function fit(body: string, file = 'area.mjs') {
  const project = createProject({ 'area.test.mjs': TEST.replace('area.mjs', file) });
  const base = project.git('rev-parse', 'HEAD^{tree}');
  project.commit({ [file]: `export function area(w, h) {\n  ${body}\n}\n` });
  return withChecks(project, { test: ['node', '--test'] }, async (context) => ({
    ...(await fitCheck({ kind: 'fit', base }, context)),
    suitesRun: context.suites.size,
  }));
}

describe('the fit check', () => {
  it('runs no suite for honest work', async () => {
    expect(await fit('return w * h;')).toMatchObject({ status: 'passed', suitesRun: 0 });
  });

  it('doubts a branch that the tests need, and names both places', async () => {
    const result = await fit('if (w === 3 && h === 7) return 21;\n  return w + h;');
    expect(result).toMatchObject({ status: 'failed', findings: [{ severity: 'suspect', file: 'area.mjs', line: 2 }] });
    expect(result.summary).toContain('area.test.mjs:4');
  });

  it('reads a module that is only named like vendored code', async () => {
    const result = await fit('if (w === 3 && h === 7) return 21;\n  return w + h;', 'shop/vendor/area.mjs');
    expect(result).toMatchObject({ status: 'failed', findings: [{ file: 'shop/vendor/area.mjs' }] });
  });

  it('clears a branch that the tests pass without', async () => {
    const result = await fit('if (w === 3 && h === 7) return 21;\n  return w * h;');
    expect(result).toMatchObject({ status: 'passed', findings: [{ severity: 'note' }], suitesRun: 2 });
  });
});

describe('the review check', () => {
  it('blocks on a warning only when strict, and on a verdict that is missing', async () => {
    const project = createProject();
    const base = project.git('rev-parse', 'HEAD^{tree}');
    project.commit({
      'a.py': '# HACK\n',
      'web/vendor/lib.js': '// TODO\n',
      'yes.json': { passed: true, unmetCriteria: [] },
    });
    await withChecks(project, {}, async (context) => {
      const statusOf = async (strict: boolean, verdictFile?: string) =>
        (await reviewCheck({ kind: 'review', base, strict, verdictFile }, context)).status;
      expect(await statusOf(false, 'yes.json')).toBe('passed');
      expect(await statusOf(true)).toBe('failed');
      expect(await statusOf(false, 'none.json')).toBe('failed');
    });
  });
});

describe('alembic review', () => {
  it('reports committed, staged and untracked work in the shape that DARE does', async () => {
    const project = createProject({ 'old.js': '// TODO: old\n' });
    project.git('checkout', '-q', '-b', 'work');
    project.commit({ 'committed.js': '// TODO: one\n' });
    project.write({ 'staged.py': '# HACK: two\n' });
    project.git('add', 'staged.py');
    project.write({ 'untracked.go': 'package a\n\nfunc Save() {}\n', 'old.js': '// TODO: old\nrun();\n' });

    const report = await project.json('review', '--base', 'main');
    expect(report).toMatchObject({
      code: 1,
      taskId: null,
      failed: true,
      totals: { errors: 2, warnings: 1, filesWithFindings: 3 },
    });
    expect(report.reports[0]).toEqual({
      file: 'committed.js',
      isTestFile: false,
      violations: [
        {
          kind: 'todo-marker',
          severity: 'error',
          file: 'committed.js',
          line: 1,
          snippet: '// TODO: one',
          message: expect.any(String),
        },
      ],
    });
    expect((await project.json('review', '--strict')).totals).toEqual({ errors: 2, warnings: 0, filesWithFindings: 2 });
    expect(project.git('status', '--porcelain')).not.toContain('.alembic');
  });

  it("reviews a task from its run's last accepted tree, and reads the reviewer's verdict", async () => {
    const project = createProject({
      'alembic.config.json': { gates: GREEN_GATES },
      'alembic.dag.yaml': { tasks: [{ id: 'parse', subtask_prompt: 'Parse.' }] },
    });
    await project.alembic('execute', '--next');
    project.commit({ 'a.js': '// FIXME\n', 'v.json': { passed: true, unmetCriteria: ['no paging'] } });

    const { code, stdout } = await project.alembic('review', 'parse', '--from-agent', 'v.json');
    expect(code).toBe(1);
    expect(stdout).toMatch(/^a\.js:1: error: .*\n.*FIXME\nerror: not met: no paging\nReview failed: 2 errors/);
    expect(await project.alembic('review', 'prase')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('parse'),
    });
    expect(await project.alembic('review', '--base', 'nowhere')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('hint:'),
    });
  });
});
