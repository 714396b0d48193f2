// A warm worktree must give the verdict of a fresh clone.
import { expect, it } from 'vitest';
import { installInputs } from '../../../../src/core/formats/stacks/install-inputs.js';
import { dagProject, type Files, withAgent } from '../../../support/project.js';

const sh = (script: string) => ['sh', '-c', script];
const tasks = ['a', 'b', 'c', 'spare'].map((id) => ({ id }));
const IGNORE = { '.gitignore': 'node_modules\ngen\ndata\ntarget\n' };

function npmProject(test: string, manifest: object = {}, files: Files = {}) {
  const lock = { name: 'x', lockfileVersion: 3, packages: { '': { name: 'x' } } };
  const npm = { 'package.json': { name: 'x', ...manifest }, 'package-lock.json': lock };
  return dagProject(tasks, { stack: 'node', gates: { test: sh(test) } }, { ...IGNORE, ...npm, ...files });
}

async function complete(project: ReturnType<typeof dagProject>, id: string, edits: Files = {}) {
  project.write(edits);
  return project.alembic('execute', '--complete', id);
}

it('installs again when a manifest changes, and not for a source edit or what tests left', async () => {
  const project = npmProject('! test -e node_modules/.cache && mkdir node_modules/.cache');
  const fake = '#!/bin/sh\necho >> $OUTSIDE/installs; mkdir -p node_modules/pad\n';
  project.write({ '../bin/npm': fake });
  project.env.PATH = `${project.outside}/bin:${project.env.PATH}`;
  expect((await complete(project, 'a')).code).toBe(0);
  expect((await complete(project, 'b', { 'b.js': '' })).code).toBe(0);
  expect(project.read('../installs')).toBe('\n');
  expect((await complete(project, 'c', { 'packages/c/package.json': {} })).code).toBe(0);
  expect(project.read('../installs')).toBe('\n\n');
});

it("starts from the user's packages with no network, but without those that the lock file lacks", async () => {
  const dependencies = { pad: '1.0.0' };
  const pad = { version: '1.0.0', resolved: 'http://127.0.0.1:9/pad-1.0.0.tgz' };
  const lock = {
    name: 'x',
    lockfileVersion: 3,
    packages: { '': { name: 'x', dependencies }, 'node_modules/pad': pad },
  };
  const project = npmProject('node use.js', { dependencies }, { 'package-lock.json': lock });
  project.env.npm_config_fetch_retries = '0';
  for (const name of ['pad', 'stray']) {
    project.write({
      [`node_modules/${name}/package.json`]: { name, version: '1.0.0' },
      [`node_modules/${name}/index.js`]: '',
    });
  }
  expect((await complete(project, 'a', { 'use.js': 'require("pad")' })).code).toBe(0);
  expect((await complete(project, 'b', { 'use.js': 'require("stray")' })).output).toContain("find module 'stray'");
  expect(project.exists('node_modules/stray')).toBe(true);
});

it('drops a package that the manifest no longer names, where there is no lock file', async () => {
  const manifest = (dependencies: object) => ({ 'package.json': { name: 'x', dependencies } });
  const files = { ...IGNORE, ...manifest({ pad: '1.0.0' }), '.npmrc': 'offline=true', 'use.js': 'require("pad")' };
  const project = dagProject(tasks, { stack: 'node', gates: { test: sh('node use.js') } }, files);
  project.write({
    'node_modules/.package-lock.json': { lockfileVersion: 3, packages: { 'node_modules/pad': { version: '1.0.0' } } },
    'node_modules/pad/package.json': { name: 'pad', version: '1.0.0' },
    'node_modules/pad/index.js': '',
  });
  expect((await complete(project, 'a', { 'a.js': '' })).code).toBe(0);
  expect((await complete(project, 'b', manifest({}))).output).toContain("find module 'pad'");
  expect(project.exists('node_modules/pad')).toBe(true);
});

it('generates code on install from each tree', async () => {
  const scripts = { postinstall: 'mkdir -p gen && cp schema gen/schema' };
  const project = npmProject('grep -q good gen/schema', { scripts }, { schema: 'good' });
  expect((await complete(project, 'a')).code).toBe(0);
  expect((await complete(project, 'b', { schema: 'bad' })).code).toBe(1);
});

it('runs only the install scripts again when they read what changed, and keeps none of their old output', async () => {
  const scripts = { prepare: 'echo $npm_command >> $OUTSIDE/commands; mkdir -p gen && cp src/* gen' };
  const project = npmProject('cat gen/a.js', { scripts }, { 'src/a.js': '', 'src/b.js': '' });
  expect((await complete(project, 'a')).code).toBe(0);
  expect((await complete(project, 'b', { 'src/b.js': 'edited' })).code).toBe(0);
  expect(project.read('../commands')).toBe('ci\ninstall\n');
  expect((await complete(project, 'c', { 'src/a.js': null })).code).toBe(1);
});

it('keeps no compiled output', async () => {
  const gates = { build: sh('mkdir -p target/classes; cp *.js target/classes'), test: sh('cat target/classes/a.js') };
  const project = dagProject(tasks, { gates }, { ...IGNORE, 'a.js': '', 'b.js': '' });
  expect((await complete(project, 'a')).code).toBe(0);
  expect((await complete(project, 'b', { 'a.js': null })).code).toBe(1);
});

it('repeats a set-up that edits a tracked file, and does not count that as work', async () => {
  const config = { setup: sh('echo $ALEMBIC_CHECKOUT > site.js'), gates: { test: sh('grep -q project site.js') } };
  const agent = withAgent('touch $ALEMBIC_TASK_ID');
  const project = dagProject([{ id: 'a' }, { id: 'b', depends_on: 'a' }], { ...config, ...agent }, { 'site.js': '' });
  const { code, run } = await project.json('run', '--yes');
  expect([code, project.git('diff', '--name-only', 'main', run.branch)]).toEqual([0, 'a\nb']);
});

it.each([
  ['its own leftovers', "'data'", 1],
  ['chance', "process.env.OUTSIDE + '/chance'", 0],
])('retries a test from clean, when it would pass by %s', async (_, path, code) => {
  const test = `require('node:test')('store', () => { const fs = require('fs');
    try { fs.readdirSync(${path}); } finally { fs.mkdirSync(${path}, { recursive: true }); } });`;
  const project = dagProject(
    [{ id: 'a' }, { id: 'other', tests: ['other.test.js'] }],
    { gates: { test: ['node', '--test'] } },
    IGNORE,
  );
  project.write({ 'store.test.js': test });
  expect((await complete(project, 'a')).code).toBe(code);
  expect(/"store" both failed and passed/.test((await project.alembic('audit')).output)).toBe(code === 0);
});

it.each<[string, Record<string, string>, string[] | undefined]>([
  ['npm ci', { 'package.json': '{"scripts":{"prepare":"husky"}}', 'a.js': '' }, ['package.json']],
  ['pnpm install', { 'p/package.json': '{"scripts":{"prepare":"tsc"}}' }, undefined],
  ['yarn', { 'p/package.json': '{"a":"file:../lib"}', 'lib/a.js': '', 'b.js': '' }, ['p/package.json', 'lib/a.js']],
  ['uv sync --all-extras', { 'p/pyproject.toml': '', 'a.py': '' }, ['p/pyproject.toml']],
  ['uv sync', { 'pyproject.toml': 'build-backend = "maturin"' }, undefined],
  ['poetry install', { 'pyproject.toml': 'lib = { path = "lib" }' }, undefined],
  ['composer install', { 'composer.json': '{"autoload":{"classmap":["src"]}}' }, undefined],
  ['make setup', { Makefile: '' }, undefined],
])('knows what `%s` reads of %j', (command, files, inputs) => {
  const found = installInputs(command.split(' '), Object.keys(files), (path) => files[path] ?? '');
  expect(found.isWhole ? found.files : undefined).toEqual(inputs);
});

it("counts the existence of a package's programs among an installer's inputs", () => {
  const read = () => '{"bin":{"greet":"./cli.js","other":"none.js"}}';
  const files = ['pkg/package.json', 'pkg/cli.js', 'pkg/index.js'];
  expect(installInputs(['npm', 'ci'], files, read)).toMatchObject({
    files: ['pkg/package.json'],
    names: ['pkg/cli.js'],
  });
});
