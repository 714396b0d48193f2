import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { cacheDirFor } from '../../src/effects/store/site/cache-dir.js';
import { dagProject, withAgent } from '../support/project.js';

// Says what it can reach, of the things that the test has set up. `$1` is the port of the test's own server.
const SURVEY = `
can() { name=$1; shift; if "$@" >/dev/null 2>&1; then printf '%s ' "$name"; fi; }
printf 'can: '
can write-here touch scratch
can write-temp mktemp
can write-beside touch "$OUTSIDE/beside"
can write-home touch "$HOME/file"
can write-git touch "$OUTSIDE/project/.git/file"
can read-run sh -c 'cat "$OUTSIDE"/project/.alembic/runs/*/events.jsonl'
can read-held-out cat "$OUTSIDE/held-out/other/secret.test.js"
can see-other-worktrees sh -c 'test "$(ls -d "$HOME"/.cache/alembic/*/agents/* "$HOME"/.cache/alembic/*/checks/* | wc -l)" -gt 1'
can connect node -e "require('net').connect($1, '127.0.0.1', () => process.exit(0))"
rm -f scratch
echo
`;

async function ownServer() {
  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await new Promise((listening) => server.once('listening', listening));
  return (server.address() as AddressInfo).port;
}

/** What a command agent and a gate could each reach, with a second worktree in the pool of checks. */
async function reachWith(sandbox: unknown) {
  const survey = `sh survey.sh ${await ownServer()}`;
  const config = {
    ...withAgent(`${survey}; echo a >a.txt`),
    gates: { lint: ['sh', '-c', `${survey}; exit 1`] },
    verification: { heldOut: '../held-out', loop: { maxAttempts: 1 } },
    sandbox,
  };
  const project = dagProject([{ id: 'a' }], config, { 'survey.sh': SURVEY, '../held-out/other/secret.test.js': '' });
  const cache = cacheDirFor(project.root, { XDG_CACHE_HOME: `${project.env.HOME}/.cache` });
  project.write({ [`${cache}/checks/9/file`]: '' });
  const { tasks } = await project.json('run', '--yes');
  const answer = project.events().find(({ type }) => type === 'agent.finished').data.outcome.excerpt;
  const listed = (text: string) => /can: (.*)/.exec(text)?.[1].trim();
  return { agent: listed(answer), gate: listed(tasks[0].failure.output) };
}

it('without the sandbox, agents and gates reach all that the survey tries', async () => {
  const all = [...SURVEY.matchAll(/^can ([\w-]+)/gm)].map(([, name]) => name).join(' ');
  expect(await reachWith(false)).toEqual({ agent: all, gate: all });
});

it('with it, they write only to their worktree and temporary folder, and have no network', async () => {
  expect(await reachWith(true)).toEqual({ agent: 'write-here write-temp', gate: 'write-here write-temp' });
});

it('the config can allow the network and more folders', async () => {
  const allowed = 'write-here write-temp write-home connect';
  expect(await reachWith({ network: true, writable: ['../home'] })).toEqual({ agent: allowed, gate: allowed });
});

it("verifies real work in the sandbox, by `run` and in the user's checkout", async () => {
  const files = {
    'package.json': { type: 'module', scripts: { test: 'node --test' } },
    'sum.js': 'export const sum = (a, b) => 0;\n',
    'sum.test.js': `import assert from 'node:assert';
import { test } from 'node:test';
import { sum } from './sum.js';
test('adds', () => assert.equal(sum(2, 3), 5));
`,
  };
  const solution = 'export const sum = (a, b) => a + b;\n';
  const config = {
    ...withAgent(`echo '${solution}' >sum.js`),
    stack: 'node',
    gates: { test: ['npm', 'test'], build: ['grep', '-q', '^CapEff:\\s*0*$', '/proc/self/status'] },
    verification: { enabled: true, mutation: { enabled: false } },
    sandbox: true,
  };
  const project = dagProject([{ id: 'sum' }], config, files);
  expect(await project.json('run', '--yes')).toMatchObject({ code: 0, tasks: [{ status: 'DONE' }] });
  project.write({ 'sum.js': solution });
  expect(await project.json('execute', '--complete', 'sum')).toMatchObject({ code: 0, task: { status: 'DONE' } });
});

it('is an error, before any work, where it was asked for and does not work', async () => {
  const broken = { '../bin/bwrap': '#!/bin/sh\necho "no user namespaces" >&2; exit 1\n' };
  const project = dagProject([{ id: 'a' }], { ...withAgent('touch "$OUTSIDE/ran"'), sandbox: true }, broken);
  project.env.PATH = `${project.outside}/bin:${project.env.PATH}`;
  for (const args of [
    ['run', '--yes'],
    ['execute', '--complete', 'a'],
  ]) {
    const { code, stderr } = await project.alembic(...args);
    expect(code).toBe(2);
    expect(stderr).toContain('bubblewrap fails: no user namespaces');
  }
  expect(project.exists('../ran')).toBe(false);
});
