// `execute` judges the tree that it records, whatever else lies in the checkout.
import { expect, it } from 'vitest';
import { createProject, dagProject, withAgent } from '../../../support/project.js';

const sh = (script: string) => ['sh', '-c', script];
const one = [{ id: 'a' }];

it('fails work that needs a new ignored file, says so, and passes it once git tracks the file', async () => {
  const project = dagProject(one, { gates: { test: sh('grep -qs 2 src/*.csv') } }, { '.gitignore': '*.csv\n' });
  project.write({ 'src/rates.csv': '2', 'src/fx.js': '' });
  const failed = await project.alembic('execute', '--complete', 'a');
  expect([failed.code, failed.output]).toEqual([1, expect.stringContaining('src/rates.csv, which git ignores')]);

  project.git('add', '--force', 'src/rates.csv');
  const { code, run } = await project.json('execute', '--complete', 'a');
  expect([code, project.git('show', `${run.tree}:src/rates.csv`)]).toEqual([0, '2']);
});

it('tells an agent that git ignores the file which it made', async () => {
  const agent = withAgent('cat > $OUTSIDE/prompt; echo 2 > rates.csv; [ $ALEMBIC_ATTEMPT = 1 ] || rm .gitignore');
  const project = dagProject([{ id: 'a', proof: 'cat rates.csv' }], agent, { '.gitignore': '*.csv\n' });
  expect((await project.alembic('run', '--yes')).code).toBe(0);
  expect(project.read('../prompt')).toContain('rates.csv, which git ignores');
});

it('checks and delivers the files that a sparse checkout leaves out', async () => {
  const project = dagProject(
    one,
    { gates: { test: sh('test -e far/b') } },
    { 'near/a': '', 'near/z': '', 'far/b': '' },
  );
  project.git('sparse-checkout', 'set', '--sparse-index', 'near');
  project.write({ 'near/z': null });
  const { code, run } = await project.json('execute', '--complete', 'a');
  expect([code, project.git('diff', '--name-status', 'HEAD', run.tree)]).toEqual([0, 'D\tnear/z']);
});

it('keeps the executable bit by both routes where core.fileMode is false', async () => {
  const script = withAgent('echo true > tool; chmod +x tool');
  const project = dagProject([{ id: 'a', proof: './tool' }], script);
  project.git('config', 'core.fileMode', 'false');
  const { run } = await project.json('run', '--yes');
  expect(project.git('ls-tree', run.branch, 'tool')).toMatch(/^100755/);

  project.write({ tool: '#!/bin/sh\n' });
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(1);
  project.git('add', '--chmod=+x', 'tool');
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
});

it('accepts no edit inside a submodule, by either route', async () => {
  const agent = 'cat > $OUTSIDE/prompt; touch a.txt; [ $ALEMBIC_ATTEMPT != 1 ] || echo new > lib/code';
  const project = dagProject(one, withAgent(agent));
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', createProject({ code: 'old' }).root, 'lib');
  project.commit();
  expect(await project.json('run', '--yes')).toMatchObject({ code: 0, tasks: [{ attempts: 2 }] });
  expect(project.read('../prompt')).toContain('cannot be delivered, nor can an edit');

  project.write({ 'lib/code': 'new' });
  const { code, output } = await project.alembic('execute', '--complete', 'a');
  expect([code, output]).toEqual([1, expect.stringContaining('inside the submodule lib are not committed')]);
});

it.each(['build/tool.js', 'out/rules.json'])('fails a gate that repairs %s, by both routes', async (file) => {
  const config = { gates: { lint: sh(`sed -i s/messy/tidy/ ${file}`) }, verification: { loop: { maxAttempts: 1 } } };
  const project = dagProject(one, { ...config, ...withAgent(`echo messy > ${file}`) }, { [file]: 'tidy\n' });
  expect((await project.alembic('run', '--yes')).output).toContain(`rewrote ${file}`);
  project.write({ [file]: 'messy\n' });
  expect((await project.alembic('execute', '--complete', 'a')).output).toContain(`rewrote ${file}`);
  expect(project.read(file)).toBe('messy\n');
});

it('does not mind a tracked report that comes out differently each time', async () => {
  const gates = { test: sh('echo $$ > report.txt') };
  const project = dagProject([{ id: 'a', proof: 'true' }], { gates }, { 'report.txt': '' });
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
});

it('gives every worktree the ignored files that the base names in .worktreeinclude, and delivers none', async () => {
  const agent = withAgent(
    'cp local/.env $OUTSIDE/seen; echo docs > local/README; rm .gitignore; echo "*" > .worktreeinclude',
  );
  const files = { '.gitignore': '.env\nother\n', '.worktreeinclude': '# settings\n.env\nloose\n' };
  const gates = { test: sh('grep -q dev local/.env && ! test -e other && ! test -e loose && ! test -e .venv') };
  const project = dagProject(one, { gates, ...agent }, files);
  project.write({ 'local/.env': 'MODE=dev\n', other: '', loose: '', '.venv/lib/.env': '' });
  const { code, run } = await project.json('run', '--yes');
  expect([code, project.read('../seen')]).toEqual([0, 'MODE=dev\n']);
  expect(project.git('ls-tree', '-r', '--name-only', run.branch, 'local')).toBe('local/README');
});

it('takes a new .worktreeinclude from `amend`, and not from the work', async () => {
  const project = dagProject(one, { gates: { test: sh('cat .env') } }, { '.gitignore': '.env\n' });
  project.write({ '.env': 'MODE=dev\n', '.worktreeinclude': '.env\n' });
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(1);
  expect((await project.alembic('amend')).stdout).toContain('.worktreeinclude: changed');
  expect((await project.alembic('execute', '--complete', 'a')).code).toBe(0);
});
