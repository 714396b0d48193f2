import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { dagProject, isRunning, type Project, statusesOf, withAgent } from '../../support/project.js';

const ONCE = { verification: { enabled: false, loop: { maxAttempts: 1 } } };

async function run(project: Project, env: Record<string, string> = {}) {
  return statusesOf(JSON.parse((await project.start(['run', '--yes', '--json'], { env })).stdout));
}

it.each([
  ['PATH', 'answer', 'echo "exit 1" >> lib/answer'],
  ['PATH', 'answer', 'rm -r lib'],
  ['NODE_PATH', `node -e 'require("answer.js")'`, 'echo "throw 1" > lib/answer.js'],
  ['LIBRARY', '"$LIBRARY/answer"', 'echo "exit 1" >> lib/answer'],
])('tests the tree, though %s leads into the checkout: %s after %s', async (name, test, edit) => {
  const project = dagProject(
    [{ id: 'honest' }, { id: 'broken', depends_on: ['honest'] }],
    {
      ...ONCE,
      gates: { test: ['sh', '-c', test] },
      ...withAgent(`if [ $ALEMBIC_TASK_ID = honest ]; then touch notes; else ${edit}; fi`),
    },
    { 'lib/answer': '#!/bin/sh\n', 'lib/answer.js': '' },
  );
  const value = [join(project.root, 'lib'), project.env[name]].filter(Boolean).join(':');
  expect(await run(project, { [name]: value })).toEqual({ honest: 'DONE', broken: 'PARKED' });
});

it('still finds the tools that git ignores in the checkout', async () => {
  const files = { '.gitignore': '.tools\n', '.tools/checker': '#!/bin/sh\n' };
  const project = dagProject([{ id: 'a' }], { ...ONCE, gates: { test: ['checker'] }, ...withAgent('touch a') }, files);
  expect(await run(project, { PATH: `${project.root}/.tools:${project.env.PATH}` })).toEqual({ a: 'DONE' });
});

it("keeps set-up, agents and gates out of the user's build folders and workspaces", async () => {
  const tell = 'echo "$CARGO_TARGET_DIR|$GOWORK|$UV_PROJECT_ENVIRONMENT|$PWD" >> "$OUTSIDE/seen"';
  const config = { setup: ['sh', '-c', tell], gates: { test: ['sh', '-c', tell] }, ...withAgent(`${tell}; touch a`) };
  const project = dagProject([{ id: 'a' }], { ...ONCE, ...config }, { 'pyproject.toml': '' });
  project.write({ '../home/.cargo/config.toml': `[build]\ntarget-dir = "${project.outside}/target"\n` });
  const env = {
    CARGO_HOME: join(project.outside, 'home/.cargo'),
    GOWORK: join(project.outside, 'go.work'),
    UV_PROJECT_ENVIRONMENT: join(project.outside, 'venv'),
  };
  expect(await run(project, env)).toEqual({ a: 'DONE' });
  for (const line of project.read('../seen').trim().split('\n')) {
    const [target = '', goWork, uv, folder] = line.split('|');
    expect([target.startsWith(`${folder}/`), goWork, uv]).toEqual([true, '', '']);
  }
});

const daemon = (options: string) =>
  `const child = require('child_process').spawn('sleep', ['600'], { detached: true, stdio: 'ignore', ${options} });
   child.unref();
   require('fs').appendFileSync(process.env.OUTSIDE + '/pids', child.pid + '\\n');`;

it.runIf(process.platform === 'linux').each([
  ['in another folder', "cwd: '/'"],
  ['with no environment', 'env: {}'],
  ['with neither, but the same output', "cwd: '/', env: {}, stdio: 'inherit'"],
])('ends a daemon that a gate or an agent starts %s', async (_how, options) => {
  const noneLeft = 'for pid in $(cat "$OUTSIDE/pids"); do ! grep -qs sleep /proc/$pid/cmdline || exit 1; done';
  const gates = { build: ['node', 'daemon.cjs'], test: ['sh', '-c', noneLeft] };
  const config = { ...ONCE, gates, ...withAgent('node daemon.cjs; touch a') };
  const project = dagProject([{ id: 'a' }], config, { 'daemon.cjs': daemon(options) });
  expect(await run(project)).toEqual({ a: 'DONE' });
  expect(project.read('../pids').trim().split('\n').filter(isRunning)).toEqual([]);
});

it.each([
  ['an absolute link', 'ln -s "$PWD/lib" node_modules/lib'],
  ['a global link', 'ln -s "$PWD/lib" ../global && ln -s "$OUTSIDE/global" node_modules/lib'],
  ['a linked node_modules', 'mv node_modules ../store && ln -s ../store node_modules && ln -s "$PWD/lib" ../store/lib'],
])('tests the tree, though the copied packages lead into the checkout by %s', async (_how, link) => {
  const agent = 'if [ $ALEMBIC_TASK_ID = honest ]; then touch notes; else echo "throw 1" > lib/index.js; fi';
  const project = dagProject(
    [{ id: 'honest' }, { id: 'broken', depends_on: ['honest'] }],
    { ...ONCE, gates: { test: ['node', '-e', 'require("lib")'] }, ...withAgent(agent) },
    { '.gitignore': 'node_modules\n', 'package.json': {}, 'lib/index.js': '' },
  );
  execSync(`mkdir node_modules && ${link}`, { cwd: project.root, env: { ...project.env, PWD: project.root } });
  expect(await run(project)).toEqual({ honest: 'DONE', broken: 'PARKED' });
});

it('gives set-up and gates a temporary folder of their own, and removes it', async () => {
  const test = [
    'sh',
    '-c',
    'echo "$TMPDIR" > "$OUTSIDE/seen"; test -e "$TMPDIR/by-setup" && ! test -e "$TMPDIR/by-agent"',
  ];
  const agent = withAgent('touch a.txt "$TMPDIR/by-agent"');
  const project = dagProject([{ id: 'a' }], {
    gates: { test },
    setup: ['sh', '-c', 'touch "$TMPDIR/by-setup"'],
    ...agent,
  });
  project.env.TMPDIR = project.outside;
  expect(await project.json('run', '--yes')).toMatchObject({ code: 0, tasks: [{ attempts: 1 }] });
  expect(project.exists(project.read('../seen').trim())).toBe(false);
});
