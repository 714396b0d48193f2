import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT, timed } from './measure.js';
import { shell } from './project.js';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const isRoot = process.getuid?.() === 0;

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Debian's PostgreSQL with its default settings, fsync included, on loopback. */
export async function withPostgres<T>(scratch: string, use: (url: string) => T): Promise<T> {
  if (!existsSync(DEBIAN_POSTGRES))
    timed(shell(`${isRoot ? '' : 'sudo '}apt-get install -y postgresql`), { cwd: ROOT });
  const bin = join(DEBIAN_POSTGRES, readdirSync(DEBIAN_POSTGRES).sort().at(-1) ?? '', 'bin');
  const cwd = join(scratch, 'postgres');
  mkdirSync(cwd);
  // PostgreSQL refuses to run as root.
  for (const folder of isRoot ? [scratch, cwd] : []) chmodSync(folder, 0o777);
  const run = (program: string, ...args: string[]): unknown =>
    timed([...(isRoot ? ['runuser', '-u', 'postgres', '--'] : []), join(bin, program), '-D', 'data', ...args], { cwd });
  const port = await freePort();
  run('initdb', '--auth=trust', '--username=bench');
  run('pg_ctl', '--log=log', '-o', `-h 127.0.0.1 -p ${port} -k ${cwd}`, 'start');
  try {
    return use(`postgresql://bench:bench@127.0.0.1:${port}/bench`);
  } finally {
    run('pg_ctl', 'stop');
  }
}

function temporalProgram(): string {
  if (spawnSync('temporal', ['--version']).status === 0) return 'temporal';
  const prefix = join(ROOT, '.tools/temporal');
  const install = ['micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', 'temporalio-cli'];
  if (!existsSync(prefix)) timed(install, { cwd: ROOT });
  return join(prefix, 'bin/temporal');
}

/** Temporal's dev server on loopback, with its state in a file so that its steps are durable too. */
export async function withTemporal<T>(scratch: string, use: (address: string) => T): Promise<Awaited<T>> {
  const program = temporalProgram();
  const port = String(await freePort());
  const address = `127.0.0.1:${port}`;
  const flags = ['--headless', '--ip', '127.0.0.1', '--port', port, '--db-filename', join(scratch, `${port}.db`)];
  const server = spawn(program, ['server', 'start-dev', ...flags], { stdio: 'ignore' });
  const ended = once(server, 'exit');
  try {
    const describe = ['operator', 'namespace', 'describe', '--namespace', 'default', '--address', address];
    while (server.exitCode === null && spawnSync(program, describe).status !== 0) await sleep(200);
    return await use(address);
  } finally {
    server.kill();
    await ended;
  }
}
