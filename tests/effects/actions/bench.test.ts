import { describe, expect, it } from 'vitest';
import { createProject } from '../../support/project.js';

describe('bench', () => {
  it('scores its own suite, and fails on a drop from the baseline', async () => {
    const project = createProject({ 'baseline.json': { totals: { solveRate: 0.6 } } }, { git: false });
    const report = await project.json('bench', '--baseline', 'baseline.json');
    expect(report).toMatchObject({
      code: 1,
      schemaVersion: 1,
      totals: { fixtures: 5, solved: 2, solveRate: 0.4 },
      regression: { baselineSolveRate: 0.6, deltaPp: -20, failed: true },
      results: [{ fixRate: 1 }, { fixRate: 1 }, { fixRate: 0.5 }, { passToPassRegressed: true }, { fixRate: 0 }],
    });
  });

  it('filters, and allows the drop that it is told to', async () => {
    const project = createProject({ 'baseline.json': { totals: { solveRate: 0.6 } } }, { git: false });
    const flags = ['--filter', '*slug*', '--baseline', 'baseline.json', '--fail-on-regression', '60'];
    const { code, stdout } = await project.alembic('bench', ...flags);
    expect(code).toBe(0);
    expect(stdout).toContain('solve rate: 0.0% (0/1)');
  });

  it("finds DARE's folder, reads version 4, and does not solve a patch that does not apply", async () => {
    const files = {
      'suite.json': { cases: [{ id: 'one', path: 'cases/one' }] },
      'cases/one/stack.txt': 'node\n',
      'cases/one/repo/a.js': 'a\n',
      'cases/one/patch.diff': '--- a/a.js\n+++ b/a.js\n@@ -1 +1 @@\n-b\n+c\n',
      'cases/one/fail_to_pass.txt': '',
      'cases/one/pass_to_pass.txt': '',
    };
    const inSuite = Object.entries(files).map(([path, content]) => [`fixtures/bench/${path}`, content]);
    const { results } = await createProject(Object.fromEntries(inSuite), { git: false }).json('bench');
    expect(results).toMatchObject([{ id: 'one', solved: false, error: 'patch.diff does not apply' }]);
  });

  it.each([
    [['--suite', 'absent'], 'does not exist'],
    [['--baseline', 'bad.json'], 'invalid JSON'],
    [['--filter', 'nothing'], 'no fixture matches'],
  ])('refuses %j with exit code 2', async (flags, message) => {
    const files = { 'bad.json': '{' };
    const { code, stderr } = await createProject(files, { git: false }).alembic('bench', ...flags);
    expect(code).toBe(2);
    expect(stderr).toContain(message);
  });
});
