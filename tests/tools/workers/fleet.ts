import { once } from 'node:events';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { execa, execaSync } from 'execa';
import { CLI, until } from '../../support/project.js';
import { serveGit } from './git-server.js';

export const WORKER_KEY = 'sk-worker-0123456789abcdef';
export const NAMESPACE = 'builds';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** A process whose output can be read while it runs. */
export function watched<P extends ReturnType<typeof execa>>(child: P) {
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk: Buffer) => (output += chunk));
  return {
    child,
    output: () => output,
    async says(text: string) {
      await until(() => output.includes(text) || child.exitCode !== null);
      if (!output.includes(text)) throw new Error(`it ended without saying "${text}":\n${output}`);
    },
    async kill(signal: NodeJS.Signals = 'SIGKILL') {
      child.kill(signal);
      return await child;
    },
  };
}

/** A Temporal dev server, a bare repository and workers, all on loopback. No two workers share a folder. */
export async function openFleet() {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'alembic-fleet-')));
  const envIn = (folder: string) => {
    mkdirSync(join(dir, folder), { recursive: true });
    return { PATH: process.env.PATH, HOME: join(dir, folder), GIT_CONFIG_NOSYSTEM: '1' };
  };
  const remote = join(dir, 'relay.git');
  execaSync('git', ['init', '--quiet', '--bare', remote]);
  const http = await serveGit(dir, 'relay.git');
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  const connection = Connection.lazy({ address, channelArgs: { 'grpc.max_reconnect_backoff_ms': 500 } });
  const started: ReturnType<typeof watched>[] = [];

  function start(folder: string, program: string, args: string[], env = {}) {
    const options = { env: { ...envIn(folder), ...env }, cwd: join(dir, folder), extendEnv: false, reject: false };
    const process = watched(execa(program, args, options));
    started.push(process);
    return process;
  }

  const flags = ['--headless', '--ip', '127.0.0.1', '--port', String(port), '--db-filename', 'temporal.db'];
  async function startServer() {
    const server = start('server', 'temporal', ['server', 'start-dev', '--namespace', NAMESPACE, ...flags]);
    await server.says(String(port));
    return server;
  }

  async function startWorker(name: string, { url = remote, queue = 'alembic' } = {}) {
    const args = [CLI, 'worker', '--temporal', address, '--remote', url, '--task-queue', queue, '--concurrency', '1'];
    const env = { WHO: name, MODEL_API_KEY: WORKER_KEY, TEMPORAL_NAMESPACE: NAMESPACE };
    const worker = start(name, process.execPath, args, env);
    await worker.says('takes up to');
    return { ...worker, name, folder: join(dir, name), identity: new RegExp(`^${worker.child.pid}@`) };
  }

  return {
    address,
    remote,
    http,
    startServer,
    startWorker,
    client: new Client({ connection, namespace: NAMESPACE }),
    flags: ['--temporal', address, '--remote', remote],
    git: (...args: string[]) => execaSync('git', ['-C', remote, ...args]).stdout,
    async close() {
      await Promise.all([...started.map((process) => process.kill()), connection.close(), http.close()]);
      rmSync(dir, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

export type WorkerSettings = Awaited<ReturnType<typeof openFleet>>;
