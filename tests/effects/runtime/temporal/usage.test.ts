import { once } from 'node:events';
import { cpSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { execa } from 'execa';
import { describe, expect, it, onTestFinished } from 'vitest';
import { withoutCredentials } from '../../../../src/core/engine/workers/credentials.js';
import { CLI, dagProject, withAgent } from '../../../support/project.js';

// A command with this is refused before it would look for a server.
const TEMPORAL = ['--temporal', '127.0.0.1:1'];
const newProject = () => dagProject([{ id: 'a' }], withAgent('true'));

describe('the flags for workers', () => {
  it.each([
    [['run', '--yes', ...TEMPORAL], '--temporal and --remote are both needed'],
    [['run', '--yes', '--temporal', 'http://127.0.0.1:1', '--remote', 'r'], 'Give a host and a port'],
    [['worker', ...TEMPORAL], "'--remote <git-url>' not specified"],
    [['worker', ...TEMPORAL, '--remote', 'r', '--task-queue', ' '], 'cannot be empty'],
  ])('%j is refused', async (args, message) => {
    expect(await newProject().alembic(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  });

  it('take a remote that looks like an option as text, and start no run with a remote that does not work', async () => {
    const project = newProject();
    for (const [option, ...command] of [
      ['--receive-pack', 'run', '--yes'],
      ['--upload-pack', 'worker'],
    ]) {
      const { code, stderr } = await project.alembic(...command, ...TEMPORAL, `--remote=${option}=touch $OUTSIDE/ran`);
      expect([code, stderr]).toEqual([
        1,
        expect.stringMatching(/the git remote --.* cannot be used.*\nhint: check --remote/),
      ]);
    }
    expect([project.exists('../ran'), project.runIds()]).toEqual([false, []]);
  });

  it('end a worker whose key the server refuses', async () => {
    const unauthenticated = { 'content-type': 'application/grpc', 'grpc-status': '16' };
    const server = createServer().on('stream', (stream) => stream.respond(unauthenticated, { endStream: true }));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const address = `127.0.0.1:${(server.address() as AddressInfo).port}`;
    const project = newProject();
    const { code, stderr } = await project.alembic('worker', '--temporal', address, '--remote', project.root);
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/authentication credentials.*\nhint: .*TEMPORAL_API_KEY/),
    ]);
  });

  it("give the install command where Temporal's packages are missing, and all else works there", async () => {
    const project = newProject();
    const [from, to] = [resolve(CLI, '../../..'), join(project.outside, 'alembic-engine')];
    for (const name of ['dist', 'package.json']) cpSync(join(from, name), join(to, name), { recursive: true });
    mkdirSync(join(to, 'node_modules'));
    const native = 'node_modules/fs-native-extensions';
    symlinkSync(realpathSync(join(from, native)), join(to, native));
    const options = { cwd: project.root, env: project.env, extendEnv: false, reject: false };
    const alembic = (...args: string[]) =>
      execa(process.execPath, [join(to, 'dist/bin/alembic.cjs'), ...args], options);

    const run = await alembic('run', '--yes', ...TEMPORAL, '--remote', 'r');
    expect(run).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/npm install "@temporalio\/client@.*--global/),
    });
    expect((await alembic('worker', ...TEMPORAL, '--remote', 'r')).stderr).toContain('"@temporalio/worker@^1');
    expect(project.runIds()).toEqual([]);
    expect((await alembic('--help')).stdout).toContain('worker');
  });
});

describe('credentials', () => {
  it.each([
    ['https://bot:p@ss:word@example.com/a@b.git', 'https://example.com/a@b.git'],
    ["no password for 'https://ghp_token@example.com'", "no password for 'https://example.com'"],
    ['ssh://git:secret@example.com:22/r.git', 'ssh://git@example.com:22/r.git'],
    ['ssh://git@example.com:22/r.git', 'ssh://git@example.com:22/r.git'],
    ['git@example.com:team/r.git', 'git@example.com:team/r.git'],
  ])('are taken out of %s', (text, clean) => {
    expect(withoutCredentials(text)).toBe(clean);
  });
});
