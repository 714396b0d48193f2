import { execFileSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { claudeTurn, fakeAgent } from '../../effects/executors/agents/fake.js';
import { createProject, type Files, withAgent } from '../../support/project.js';

/** A project on a machine that has git, Node and these scripts, and no other agent or gh. */
function projectWith(files: Files, programs: Record<string, string> = {}) {
  const project = createProject(files);
  const bin = join(project.outside, 'bin');
  mkdirSync(bin);
  for (const tool of ['git', 'node', 'npm', 'sh', 'bash', 'cat'])
    symlinkSync(execFileSync('sh', ['-c', `command -v ${tool}`], { encoding: 'utf8' }).trim(), join(bin, tool));
  for (const [name, script] of Object.entries(programs)) project.write({ [join(bin, name)]: `#!/bin/sh\n${script}\n` });
  project.env.PATH = bin;
  return project;
}

const CONFIGURED = {
  'alembic.config.json': {
    gates: { build: [], test: ['sh', '-c', ''], lint: [] },
    ...withAgent('cat > "$OUTSIDE/prompt"; echo done > work.txt'),
  },
};

it('does one prompt with no config, from any folder, and resumes by the id alone', async () => {
  const test = "require('node:test')('two', () => require('node:assert').equal(require('./src/a.js'), 2));";
  const agent = fakeAgent('claude', [
    { events: claudeTurn({ answer: 'BLOCKED: which number?' }) },
    { events: claudeTurn(), files: { 'src/a.js': 'module.exports = 2;', 'a.test.js': test } },
    { events: claudeTurn({ answer: '{"verdict":"accept"}' }) },
  ]);
  const files = { 'package.json': { scripts: { test: 'node --test' } }, 'src/a.js': 'module.exports = 1;' };
  const project = projectWith(files, { claude: `exec ${agent.profile.command.join(' ')} "$@"` });
  const first = await project.start(['run', '-p', 'raise the number', '--yes'], { cwd: 'src' });
  expect(first.exitCode, first.stderr).toBe(7);
  expect(first.stdout).toMatch(/test: npm test \(from package.json; it passes\).*agent: claude/s);
  expect((await project.alembic('amend')).stdout).toContain('nothing to amend');
  await project.alembic('approve', 'latest', '--task-id', 'task', '--reason', 'two');
  const report = await project.json('run', '--resume', 'latest');
  expect(report).toMatchObject({ code: 0, tasks: [{ id: 'task', status: 'DONE' }] });
  expect(project.git('show', `${report.run.branch}:src/a.js`)).toContain('2');
  expect(project.git('status', '--porcelain')).toBe('');
  expect((await project.alembic('audit', 'latest')).code).toBe(0);
});

it('reads the prompt from stdin, and uses the config that there is', async () => {
  const project = projectWith(CONFIGURED);
  const { exitCode, stdout } = await project.start(['run', '--prompt', '-', '--yes'], {
    input: '# Title\n\nKeep $(this).',
  });
  expect(exitCode, stdout).toBe(0);
  expect(project.read('../prompt')).toContain('Keep $(this).');
});

it("reads an issue through gh, without hidden text or strangers' comments", async () => {
  const comment = (login: string, authorAssociation: string) => ({
    author: { login },
    authorAssociation,
    body: `${login} says`,
  });
  const issue = {
    number: 12,
    title: 'Broken redirect',
    body: 'It loops. <!-- unseen --> See `<!-- code -->`.',
    author: { login: 'reporter' },
    comments: [comment('reporter', 'NONE'), comment('stranger', 'NONE'), comment('keeper', 'MEMBER')],
  };
  const gh = `echo "$@" > "$OUTSIDE/gh"; [ "$3" = 12 ] && cat "$OUTSIDE/issue" || { echo no such issue >&2; exit 1; }`;
  const project = projectWith(CONFIGURED, { gh });
  project.write({ '../issue': issue });
  expect((await project.alembic('run', '--issue', '12', '--dry-run')).stdout).toContain('It loops.');
  expect(await project.json('run', '--issue', '12', '--yes')).toMatchObject({ code: 0, tasks: [{ id: 'issue-12' }] });
  expect(project.read('../gh')).toBe('issue view 12 --json number,title,body,url,state,author,comments\n');
  expect(project.read('../prompt')).toMatch(/Broken redirect.*<!-- code -->.*reporter says.*keeper says/s);
  expect(project.read('../prompt')).not.toMatch(/unseen|stranger/);
  expect((await project.alembic('run', '--issue', '13', '--yes')).stderr).toMatch(
    /no such issue\s+hint: check the number/,
  );
});

it.each([
  [['-p', ' '], 'the prompt is empty'],
  [['-p', 'fix', 'login'], 'in quotes'],
  [['-p', 'x', '--resume', 'latest'], 'cannot be given with'],
  [['--issue', '1'], 'gh is not on the PATH'],
  [['-p', 'x'], 'no agent is installed'],
  [['-p', 'x', '--agent', 'codex'], 'no test command was found'],
])('refuses %j, and starts nothing', async (args, message) => {
  const project = projectWith({ 'README.md': '' });
  expect((await project.alembic('run', ...args, '--yes')).stderr).toContain(message);
  expect(project.exists('.alembic')).toBe(false);
});
