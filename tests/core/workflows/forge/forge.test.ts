import { readdirSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, it } from 'vitest';
import { createProject, type Project, until } from '../../../support/project.js';
import { ANSWERS, unitsWith } from './answers.js';
import { callsOf, projectAnswering } from './project.js';

const runScope = (project: Project, folder: string, ...flags: string[]) =>
  project.json('run', '--goal', `${folder}/GOAL.md`, '--plan', `${folder}/alembic.plan.ts`, ...flags);

describe('forge', () => {
  it('has units repaired until `run` would take them and every proof fails, and `run` then does', async () => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: text that must not become code
    const hostile = 'Say `${Date.now()}` "*/ \n### VAL-666: more\n```';
    const project = projectAnswering({
      prd: [{ ...ANSWERS.prd, assertions: [{ title: hostile, check: hostile }] }],
      issues: [unitsWith({ proof: ['true', 'if then', 'test -e hello.txt'] }), unitsWith({ prompt: hostile })],
    });
    const result = await project.json('forge', 'Greet', 'the user!');
    expect(result).toMatchObject({ code: 0, run: { kind: 'forge', status: 'DONE' } });
    expect(callsOf(project)).toBe('grill research prototype prd issues goal issues review');
    expect(project.read('../issues-2.prompt')).toMatch(/`true` passes before the work.*\n.*`if then` can never pass/);
    expect(project.read('../review-1.prompt')).toContain('hello.txt: No such file');

    const folder = 'scopes/greet-the-user';
    expect(readdirSync(`${project.root}/${folder}`)).toHaveLength(9);
    expect(project.read(`${folder}/SCOPE.md`)).toContain('## Assumed\n\n- In which language? English.');
    expect(project.git('status', '--porcelain')).toBe('?? scopes/');

    expect(await runScope(project, folder, '--yes', '--offline')).toMatchObject({
      code: 0,
      tasks: [{ id: 'greet', status: 'DONE' }],
    });
  });

  it('repeats no finished step after a kill or a failed step, and overwrites nothing', async () => {
    const project = projectAnswering({
      prd: ['#!/bin/sh\nsleep 600', ANSWERS.prd],
      goal: ['no JSON', 'still none', ANSWERS.goal],
    });
    const forge = project.start(['forge', 'Greet', '--no-cache']);
    await until(() => project.exists('../prd-1.prompt'));
    forge.kill('SIGKILL');
    await forge;
    expect(await project.json('forge', '--resume', 'latest')).toMatchObject({
      code: 1,
      run: { reason: expect.stringContaining('the goal step failed') },
    });
    expect(project.exists('scopes')).toBe(false);
    project.write({ 'scopes/greet/PRD.md': 'mine' });
    expect(await project.alembic('run', '--resume', 'latest')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('PRD.md differs'),
    });
    expect(callsOf(project)).toBe('grill research prototype prd prd issues goal goal goal review');
    expect(project.read('scopes/greet/PRD.md')).toBe('mine');
    expect((await project.alembic('forge', 'Greet', '--out', 'scopes/greet')).code).toBe(2);
  });
});

describe('forge --offline', () => {
  it('says that it wrote a scaffold, whose proof fails until there is a test that passes', async () => {
    const project = createProject({
      'package.json': { scripts: { test: 'node --test' } },
      'src/notes.js': '',
      'checks/notes.test.mjs': '',
    });
    const { code, stdout } = await project.alembic('forge', '--offline', "Export notes; it's $(urgent)", '--out', '.');
    expect(code).toBe(0);
    for (const text of [stdout, project.read('GOAL.md'), project.read('alembic.plan.ts')])
      expect(text).toContain('scaffold');
    expect(project.read('RESEARCH.md')).toContain('share a word with the request: checks/notes.test.mjs, src/notes.js');

    const { tasks } = await runScope(project, '.', '--dry-run', '--agent', 'claude');
    expect(tasks).toHaveLength(1);
    const proof = JSON.parse(/proof: \[\s*(".*")/.exec(project.read('alembic.plan.ts'))?.[1] ?? '');
    const prove = () => execa('bash', ['-c', proof], { cwd: project.root, env: project.env, reject: false });
    expect((await prove()).exitCode).toBe(1);
    project.write({ 'checks/export-notes-it-s-urgent.test.mjs': '// passes\n' });
    expect((await prove()).exitCode).toBe(0);
  });

  it('reads the request from a file or from stdin, and refuses a file that is not there', async () => {
    const project = createProject({ 'go.mod': '', 'my docs/request.md': '\ufeff# Export notes\n\nAs CSV.\n' });
    expect((await project.alembic('forge', '--offline', 'my docs/request.md')).code).toBe(0);
    expect(project.read('scopes/export-notes-as-csv/SCOPE.md')).toContain('As CSV.');
    expect((await project.start(['forge', '--offline', '-'], { input: 'Print notes' })).exitCode).toBe(0);
    expect(project.exists('scopes/print-notes/GOAL.md')).toBe(true);
    expect(await project.alembic('forge', '--offline', 'reqest.md')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('reqest.md does not exist'),
    });
  });

  it('is suggested when there is no agent, and an empty prompt starts nothing', async () => {
    const project = createProject({ 'go.mod': '' });
    expect(await project.alembic('forge', 'Greet')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--offline'),
    });
    expect((await project.alembic('forge', ' ', '--offline')).code).toBe(2);
    expect(project.runIds()).toEqual([]);
  });
});
