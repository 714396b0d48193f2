import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createProject, type Files } from '../../support/project.js';
import { claudeTurn, fakeAgent, recording } from '../executors/agents/fake.js';

const NODE_PROJECT = { 'package.json': { scripts: { test: 'node --test' } } };

/** A project on a machine that has git, Node and these scripts, and nothing else. */
function bareProject(files: Files, programs: Record<string, string> = {}, options = {}) {
  const project = createProject(files, options);
  const bin = join(project.outside, 'bin');
  mkdirSync(bin);
  for (const tool of ['git', 'node', 'npm', 'sh', 'bash'])
    symlinkSync(execFileSync('sh', ['-c', `command -v ${tool}`], { encoding: 'utf8' }).trim(), join(bin, tool));
  for (const [name, script] of Object.entries(programs)) project.write({ [join(bin, name)]: `#!/bin/sh\n${script}\n` });
  project.env.PATH = bin;
  return project;
}

const statuses = ({ checks }: { checks: { name: string; status: string }[] }) =>
  Object.fromEntries(checks.map(({ name, status }) => [name, status]));

describe('init', () => {
  it('leads to a verified branch with no file edited by hand', async () => {
    const agent = fakeAgent('claude', [
      { events: claudeTurn(), files: { 'OVERVIEW.md': 'A project.' } },
      { events: claudeTurn({ answer: '{"verdict":"accept"}' }) },
    ]);
    const project = bareProject(NODE_PROJECT, { claude: `exec ${agent.profile.command.join(' ')} "$@"`, codex: '' });
    const { stdout } = await project.alembic('init');
    expect(stdout).toContain('agent: claude (also installed: codex)');
    const config = JSON.parse(project.read('alembic.config.json'));
    expect(config).toMatchObject({
      stack: 'node',
      gates: { build: [], test: ['npm', 'test'], lint: [] },
      agents: { default: { type: 'claude' } },
      verification: { enabled: true, mutation: { enabled: false } },
    });
    expect(JSON.parse(project.read(config.$schema)).properties).toHaveProperty('budget');
    expect(project.read('.claude/skills/alembic/SKILL.md')).toBe(project.read('.agents/skills/alembic/SKILL.md'));
    project.commit();
    expect(await project.json('doctor')).toMatchObject({ code: 0, ok: true });
    expect(agent.calls()).toEqual([]);
    expect(await project.json('run', '--yes')).toMatchObject({ code: 0, tasks: [{ status: 'DONE' }] });
  });

  it("indents the config as the project does, and advises with the project's package manager", async () => {
    const manifest = JSON.stringify({ packageManager: 'pnpm@10.0.0', scripts: { test: 'node --test' } }, null, '\t');
    const project = bareProject({ 'package.json': manifest }, { pnpm: '' });
    expect((await project.alembic('init')).stdout).toContain('`pnpm add -D @stryker-mutator/core`');
    expect(project.read('alembic.config.json')).toContain('\n\t\t"test": ["pnpm", "test"],\n');
  });

  it('tries the commands on a fresh copy, and writes those that work there', async () => {
    const scripts = {
      build: 'echo new > made.js; own',
      test: 'node --test && own ignored.txt',
      lint: 'own ./ignored.txt',
      typecheck: 'own made.js',
    };
    const files = { 'package.json': { scripts }, 'made.js': 'old', '.gitignore': 'ignored.txt', 'ignored.txt': '' };
    const project = bareProject(files, { own: '[ -z "$1" ] || [ -e "$1" ]' });
    const { stdout } = await project.alembic('init');
    expect(JSON.parse(project.read('alembic.config.json'))).toMatchObject({
      gates: { build: [], test: ['npm', 'test'], lint: [] },
      checks: { types: ['npm', 'run', 'typecheck'] },
    });
    expect(stdout).toMatch(/test: npm test .*exits with 1.*run build, which rewrites made.js.*run lint, which exits/s);
    expect(project.git('diff', '--stat')).toBe('');
  });

  it('turns mutation on if its tool is there, and takes the stack and the agent from flags', async () => {
    const project = bareProject(NODE_PROJECT, { mutmut: '', claude: '' });
    expect((await project.alembic('init', '--stack', 'pyton')).stderr).toContain('did you mean "python"');
    expect(project.git('status', '--porcelain')).toBe('');
    await project.alembic('init', '--stack', 'python', '--agent', 'codex');
    expect(JSON.parse(project.read('alembic.config.json'))).toMatchObject({
      stack: 'python',
      agents: { default: { type: 'codex' } },
      verification: { mutation: { enabled: true } },
    });
  });

  it("overwrites nothing, and hides none of DARE's files", async () => {
    const own = { 'dare.config.json': '{}', 'DARE/dare-dag.yaml': 'mine', '.claude/skills/alembic/SKILL.md': 'mine' };
    const project = bareProject(own);
    expect(await project.json('init')).toMatchObject({ code: 0, kept: Object.keys(own) });
    expect(project.git('status', '--porcelain')).toBe('?? .agents/');
  });
});

describe('doctor', () => {
  it('says what to do in a folder with nothing in it', async () => {
    const { code, stdout } = await bareProject({}, {}, { git: false }).alembic('doctor');
    expect(code).toBe(1);
    expect(stdout).toMatch(/git init.*alembic init.*install one of claude/s);
  });

  it('finds all that is missing at once, each with its fix', async () => {
    const config = {
      stack: 'node',
      gates: { lint: ['no-such-linter'] },
      agents: { default: { type: 'codex' } },
      budget: { usd: 5 },
      sandbox: true,
      verification: { enabled: true },
    };
    const project = bareProject({ 'package.json': {}, 'alembic.config.json': config, 'alembic.dag.yaml': 'tasks: 3' });
    const report = await project.json('doctor');
    expect(report.code).toBe(1);
    expect(statuses(report)).toEqual({
      ...{ git: 'ok', config: 'ok', dag: 'problem', build: 'ok', test: 'problem', lint: 'problem' },
      ...{ 'agent default': 'problem', budget: 'warning', mutation: 'problem', formal: 'absent', sandbox: 'problem' },
    });
    for (const { status, fix } of report.checks) expect(fix === undefined).toBe(status === 'ok');
  });

  it('sees that packages are not installed, and what only the checkout has', async () => {
    const manifest = { scripts: { test: 'runner' }, devDependencies: { runner: '1' } };
    const config = { stack: 'node', gates: { build: [], lint: ['sh', '-c', '[ -e ignored ]'] } };
    const files = { 'package.json': manifest, 'alembic.config.json': config, '.gitignore': 'ignored', ignored: '' };
    const project = bareProject(files);
    expect(await project.alembic('doctor')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/PROBLEM +test +the packages of package.json are not installed/),
    });
    project.write({ 'node_modules/runner/package.json': {} });
    expect(statuses(await project.json('doctor'))).toMatchObject({ test: 'ok', lint: 'ok' });
    expect(statuses(await project.json('doctor', '--run-gates'))).toMatchObject({ test: 'problem', lint: 'problem' });
  });

  it('runs the gates and calls the agents only when asked', async () => {
    const agent = fakeAgent('claude', [{ events: recording('claude/e401fast'), code: 1 }]);
    const gates = {
      build: ['sh', '-c', ''],
      test: ['sh', '-c', ''],
      lint: ['sh', '-c', 'echo "$((6*7)) faults"; exit 3', '--fix'],
    };
    const config = { gates, agents: { default: agent.profile } };
    const project = bareProject({ 'alembic.config.json': config, '.gitignore': '*.conf*' });
    expect(await project.alembic('doctor')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/git add --force alembic.config.json.*warning +lint .* fixes files/s),
    });
    const { code, stdout } = await project.alembic('doctor', '--run-gates', '--call-agents');
    expect(code).toBe(1);
    expect(stdout).toMatch(/exits with 3\s+42 faults/);
    expect(stdout).toMatch(/no valid credentials.*\s+fix: run `claude auth login`/);
  });
});
