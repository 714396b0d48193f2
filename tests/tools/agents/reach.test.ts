import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { dagProject, type Files } from '../../support/project.js';
import { RIG_AGENTS, type RigAgent, startRig } from './rig.js';

const scripts = { test: 'echo $((6 * 7)) tests', types: 'echo $((6 * 8)) types', own: 'echo $((6 * 9)) own' };

/** What the model is told of each command that it runs as a builder. */
async function resultsOf(agent: RigAgent, commands: string[], files: Files = {}, env = {}) {
  const steps = [...commands.map((shell) => ({ shell })), { write: 'a.txt', content: 'a\n' }];
  const rig = await startRig(agent, ({ results }) => steps[results.length] ?? { say: 'Done.' });
  onTestFinished(() => rig.stop());
  const config = {
    stack: 'node',
    gates: { build: [], test: ['npm', 'test'], lint: [] },
    checks: { types: ['npm', 'run', 'types'] },
    agents: { default: rig.profile },
    verification: { enabled: false },
  };
  const project = dagProject([{ id: 'a' }], config, {
    'package.json': { scripts },
    'dep/package.json': { name: 'dep', version: '1.0.0' },
    '.gitignore': 'node_modules\n',
    ...files,
  });
  const { exitCode, stdout, stderr } = await project.start(['run', '--yes'], { env: { ...rig.env, ...env } });
  expect(exitCode, stdout + stderr).toBe(0);
  return rig.requests.at(-1)?.results ?? [];
}

it.each(RIG_AGENTS)('the real %s may run every gate, and add a dependency', async (agent) => {
  const commands = ['npm test', 'npm run types', 'npm install --offline --no-audit ./dep', 'npm run own'];
  const [test, types, install, other] = await resultsOf(agent, commands);
  expect(test).toContain('42 tests');
  expect(types).toContain('48 types');
  expect(install).toContain('added 1 package');
  // Codex is held by its sandbox, and not by a list.
  expect(other?.includes('54 own')).toBe(agent === 'codex');
});

it("the real Claude Code honours the repository's allow list", async () => {
  const settings = { '.claude/settings.json': { permissions: { allow: ['Bash(npm run own)'] } } };
  expect((await resultsOf('claude', ['npm run own'], settings))[0]).toContain('54 own');
});

it("the real Codex has the network and the installer's cache", async () => {
  const server = createServer((_, response) => response.end('reached')).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  // Its sandbox can write to /tmp anyway.
  const folder = mkdtempSync('/var/tmp/alembic-cache-');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [network, cache] = await resultsOf(
    'codex',
    [
      `node -e "fetch('${url}').then((r) => r.text()).then(console.log)"`,
      `echo $((6 * 7)) > ${folder}/note && cat ${folder}/note`,
    ],
    {},
    { npm_config_cache: folder },
  );
  expect(network).toContain('reached');
  expect(cache).toMatch(/^42$/m);
});
