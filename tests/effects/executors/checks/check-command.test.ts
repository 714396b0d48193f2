import { describe, expect, it } from 'vitest';
import { createProject } from '../../../support/project.js';
import { BENT, HONEST, shellProject } from './shell-project.js';
import { ADDS, BROKEN, DOUBLES, FIXED, testFile } from './sums.js';

describe('alembic check', () => {
  it('infers the stack, judges committed and loose work from the fork point, and leaves the checkout alone', async () => {
    const project = createProject({
      'package.json': { scripts: { test: 'node --test' } },
      'sums.mjs': BROKEN,
      'double.test.mjs': testFile(DOUBLES),
    });
    project.git('branch', 'work');
    project.commit({ 'later.test.mjs': testFile(DOUBLES.replace('4), 8', '5), 10')) });
    project.git('switch', '-q', 'work');
    project.commit({ 'sums.mjs': FIXED });
    project.write({ 'add.test.mjs': testFile(ADDS) });

    const { code, stdout } = await project.alembic('check', '--base', 'main');
    expect([code, stdout]).toEqual([0, expect.stringContaining('red to green: add.test.mjs > adds')]);
    expect([project.git('status', '--porcelain'), project.git('branch', '--format=%(refname:short)')]).toEqual([
      '?? add.test.mjs',
      'main\nwork',
    ]);
  });

  it('leaves a record that cannot be amended, cancelled or forked', async () => {
    const project = shellProject();
    project.write({ 'notes.txt': '' });
    const { head } = await project.json('check', '--base', 'HEAD');
    for (const command of ['amend', 'cancel', 'fork']) {
      const { code, stderr } = await project.alembic(command, 'latest');
      expect([code, stderr]).toEqual([2, expect.stringContaining('is the record of an `alembic check`')]);
    }
    expect(await project.json('status')).toMatchObject({ head });
  });

  it('reports every finding as SARIF, beside one JSON document', async () => {
    const project = shellProject({}, { files: { 'src/a b.js': '' } });
    project.write({ ...HONEST, 'src/a b.js': '\n// TODO: greet\n', 'name.txt': '', 'tests/named.sh': null });
    expect(await project.json('check', '--base', 'HEAD', '--sarif', '../out/a.sarif')).toMatchObject({
      code: 1,
      outcome: 'failed',
    });
    const [{ results }] = JSON.parse(project.read('../out/a.sarif')).runs;
    expect(results[0]).toMatchObject({
      ruleId: 'review/todo-marker',
      level: 'error',
      locations: [{ physicalLocation: { artifactLocation: { uri: 'src/a%20b.js' }, region: { startLine: 2 } } }],
    });
  });

  it('waits for a person on a changed expectation, unless it is declared', async () => {
    const project = shellProject();
    project.write(BENT);
    const parked = await project.alembic('check', '--base', 'HEAD');
    expect([parked.code, parked.stdout]).toEqual([7, expect.stringContaining('--changes-tests')]);
    const declared = await project.alembic(
      'check',
      '--base',
      'HEAD',
      '--changes-tests',
      'tests/*',
      '--format',
      'sarif',
    );
    expect([declared.code, JSON.parse(declared.stdout).runs[0].results]).toEqual([0, []]);
  });

  it("goes by the base's config, and passes a refactoring unless a red test is required", async () => {
    const project = shellProject();
    project.write({ 'notes.txt': '' });
    expect((await project.alembic('check', '--base', 'HEAD')).code).toBe(0);
    expect((await project.alembic('check', '--base', 'HEAD', '--require-fail-to-pass')).code).toBe(4);
    project.write({
      'name.txt': '',
      'alembic.config.json': { gates: { build: ['true'], test: ['true'], lint: ['true'] } },
    });
    expect(await project.json('check', '--base', 'HEAD')).toMatchObject({ code: 1, failure: { check: 'test' } });
  });

  it.each([
    ['nowhere', 'is not a commit'],
    ['HEAD', 'no stack can be inferred'],
  ])('refuses --base %s in a bare project: %s', async (base, message) => {
    const { code, stderr } = await createProject({ 'a.txt': '' }).alembic('check', '--base', base);
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});
