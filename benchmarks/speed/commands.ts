import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { largeRepository, longRun, smallInput, write } from './inputs.js';
import { type Benchmark, CLI, cpuSeconds, type Place, showTime, timed } from './measure.js';
import { shell } from './project.js';

type Times = Map<string, number>;

/** Stands in for `gh`, for a repository with no pull request. */
const GH = '#!/bin/sh\ncase "$1" in pr) echo "[]";; esac\n';

/** The gates are instant and report no tests, so what is timed is our own work. */
const STATIC_CHECKS = {
  review: { onComplete: true },
  verification: { enabled: true, failToPass: { required: false }, mutation: { enabled: false } },
};

/** Each is given the first run. */
const ON_A_RUN = [
  'validate',
  'import tasks.md -o ../imported.yaml',
  'doctor',
  'run --dry-run',
  'runs',
  'status RUN',
  'log RUN',
  'why t1 RUN',
  'why parts/1.js RUN',
  'replay RUN',
  'summary RUN',
  'pr RUN --dry-run',
  'audit RUN',
  'export RUN -o ../run.bundle',
  'export RUN --format in-toto',
  'export RUN --format junit',
  'graph RUN',
  'fork RUN',
  'diff RUN latest',
];

const sourceChange = (n: number): Record<string, string> => ({
  [`src/scale${n}.js`]: `export function scale${n}(a) {\n  return a * ${n};\n}\n`,
  [`test/scale${n}.test.js`]: `import { scale${n} } from '../src/scale${n}.js';\ntest('scales', () => assert.equal(scale${n}(7), ${7 * n}));\n`,
});

async function timeCall(times: Times, name: string, call: () => Promise<unknown>): Promise<void> {
  const startedAt = performance.now();
  await call();
  times.set(name, (performance.now() - startedAt) / 1000);
}

async function withServer(
  place: Place,
  args: string[],
  use: (send: (line: string) => void, read: () => Promise<string>) => Promise<void>,
): Promise<void> {
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, ...place.env };
  const server = spawn(process.execPath, [CLI, ...args], { cwd: place.cwd, env, stdio: ['pipe', 'pipe', 'ignore'] });
  const ended = once(server, 'exit');
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  try {
    await use(
      (line) => server.stdin.write(`${line}\n`),
      async () => (await lines.next()).value,
    );
  } finally {
    server.kill('SIGINT');
    await ended;
  }
}

function timeCockpit(place: Place, run: string, times: Times): Promise<void> {
  return withServer(place, ['serve', '--json'], async (_send, read) => {
    const { port, token } = JSON.parse(await read());
    async function get(path: string): Promise<string> {
      const response = await fetch(`http://127.0.0.1:${port}${path}`, {
        headers: { authorization: `Bearer ${token}` },
      });
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return response.text();
    }
    await get('/');
    await timeCall(times, 'Cockpit: the runs', () => get('/api/runs'));
    await timeCall(times, 'Cockpit: all events', async () => {
      let page = JSON.parse(await get(`/api/runs/${run}/events`));
      while (page.more)
        page = JSON.parse(await get(`/api/runs/${run}/events?cursor=${encodeURIComponent(page.cursor)}`));
    });
    await timeCall(times, 'Cockpit: the Review', () => get(`/api/runs/${run}/summary`));
    await timeCall(times, 'Cockpit: compare', () => get(`/api/runs/${run}/diff/latest`));
    await timeCall(times, 'Cockpit: the course', () => get(`/course/${run}`));
  });
}

function timeMcp(place: Place, times: Times): Promise<void> {
  return withServer(place, ['mcp'], async (send, read) => {
    async function request(method: string, params: object): Promise<void> {
      send(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }));
      let reply = JSON.parse(await read());
      while (reply.id !== 1) reply = JSON.parse(await read());
      if (reply.error || reply.result.isError) throw new Error(`${method}: ${JSON.stringify(reply).slice(0, 2000)}`);
    }
    const clientInfo = { name: 'bench', version: '1' };
    await timeCall(times, 'MCP: start', () =>
      request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo }),
    );
    write(place, sourceChange(5));
    for (const [name, input] of Object.entries({
      status: {},
      next: {},
      complete: { id: 't1' },
      evidence: { id: 't1' },
    }))
      await timeCall(times, `MCP: \`${name}\``, () => request('tools/call', { name, arguments: input }));
  });
}

async function timeAll(input: Place): Promise<Times> {
  const beside = `${input.cwd}-beside`;
  write({ cwd: beside }, { gh: GH });
  chmodSync(join(beside, 'gh'), 0o755);
  const place = { ...input, env: { ...input.env, PATH: `${beside}${delimiter}${process.env.PATH}` } };
  timed(shell('git remote remove origin; git remote add origin "$PWD" && git fetch -q'), place);
  const [run = ''] = readdirSync(join(place.cwd, '.alembic/runs'));
  const times: Times = new Map();
  const time = (command: string, name = `\`${command.replace(/ RUN| -o \S+/g, '')}\``): void => {
    const args = command.split(' ').map((word) => word.replace('RUN', run).replace(/^\.\.(?=\/)/, beside));
    times.set(name, cpuSeconds([process.execPath, CLI, ...args], place));
  };

  for (const command of ON_A_RUN) time(command);
  await timeCockpit(place, run, times);
  const config = JSON.parse(readFileSync(join(place.cwd, 'alembic.config.json'), 'utf8'));
  write(place, { 'alembic.config.json': JSON.stringify({ ...config, ...STATIC_CHECKS }) });
  timed(shell('git commit -qam checks'), place);
  time('execute --next');
  time('execute --status');
  write(place, sourceChange(3));
  time('review');
  time('execute --complete t0', '`execute --complete`, the first');
  await timeMcp(place, times);
  timed(shell('git add -A && git commit -qm more'), place);
  write(place, sourceChange(4));
  time('check --base HEAD', '`check`');
  timed(shell('git clean -fdq src test'), place);
  write(place, { 'NOTES.md': 'More words.\n' });
  time('check --base HEAD', '`check`, docs only');
  time('sync RUN');
  time('note RUN more', '`note`');
  time('rework RUN --task-id t1 --reason more', '`rework`');
  time('cancel RUN');
  time('clean');
  time('init');
  return times;
}

/** `CLONE=path npm run bench -- commands` takes a real repository as the large one. It is copied, and not changed. */
export const commands: Benchmark = async (scratch) => {
  const small = await timeAll(smallInput(scratch));
  const manyFiles = await timeAll(largeRepository(scratch, process.env.CLONE));
  const manyTasks = await timeAll(longRun(scratch));
  return [...small].map(([work, seconds]) => {
    const [files = 0, tasks = 0] = [manyFiles.get(work), manyTasks.get(work)];
    const ours = `${showTime(files)} on many files, ${showTime(tasks)} on 1,000 tasks`;
    return { work, ours, against: `${showTime(seconds)} on a small project`, ratio: Math.max(files, tasks) / seconds };
  });
};
