// Starting a process from Node copies Node's page tables, which costs more than most git commands do. So a few small
// processes stay alive and take requests.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import type { Environment } from '../../../core/base/secrets/secrets.js';

/** Sends a request, and resolves with the output up to `end`. Rejects with its stderr if the process ends first. */
export type Ask = (request: string, end: string) => Promise<Buffer>;

interface Coprocess {
  readonly ask: Ask;
  isOpen(): boolean;
}

const IDLE_MS = 10_000;

function keepNodeAlive(child: ChildProcessWithoutNullStreams, isNeeded: boolean): void {
  for (const handle of [child, ...(child.stdio as unknown as Socket[])]) handle[isNeeded ? 'ref' : 'unref']();
}

function start([program = '', ...args]: readonly string[], env: Environment): Coprocess {
  // In its own process group, so that Ctrl-C cannot interrupt it. It ends when its stdin closes.
  const child = spawn(program, args, { cwd: '/', env, detached: true });
  let waiting: { receive(chunk: Buffer): void; reject(error: Error): void } | undefined;
  let stderr = '';
  let isOpen = true;
  const idle = setTimeout(() => waiting ?? close(), IDLE_MS).unref();

  function close(): void {
    isOpen = false;
    clearTimeout(idle);
    process.off('beforeExit', close);
    keepNodeAlive(child, true);
    child.stdin.end();
  }
  function fail(error: Error): void {
    close();
    waiting?.reject(error);
  }
  process.setMaxListeners(0).on('beforeExit', close);
  child
    .on('error', fail)
    .on('close', (code, signal) => fail(new Error(stderr.trim() || `it ended with ${code ?? signal}`)));
  child.stdin.on('error', () => {});
  child.stdout.on('data', (chunk: Buffer) => waiting?.receive(chunk));
  child.stderr.on('data', (chunk: Buffer) => {
    stderr += chunk;
  });

  const ask: Ask = (request, end) =>
    new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      let tail = '';
      function receive(chunk: Buffer): void {
        chunks.push(chunk);
        tail = (tail + chunk.subarray(-end.length).toString('latin1')).slice(-end.length);
        if (tail !== end) return;
        waiting = undefined;
        keepNodeAlive(child, false);
        idle.refresh();
        resolve(Buffer.concat(chunks).subarray(0, -end.length));
      }
      waiting = { receive, reject };
      stderr = '';
      keepNodeAlive(child, true);
      child.stdin.write(request);
    });
  return { ask, isOpen: () => isOpen };
}

/** As many copies of a program as there are requests at once. Each ends when it has been idle for a while. */
export function coprocesses(argv: readonly string[], env: Environment): Ask {
  let idle: Coprocess[] = [];
  return async (request, end) => {
    idle = idle.filter(({ isOpen }) => isOpen());
    const taken = idle.pop() ?? start(argv, env);
    const output = await taken.ask(request, end);
    idle.push(taken);
    return output;
  };
}

/** One copy of a program, for requests so brief that waiting for it is quicker than starting another. */
export function coprocess(argv: readonly string[], env: Environment): Ask {
  const ask = coprocesses(argv, env);
  let last: Promise<unknown> = Promise.resolve();
  return (request, end) => {
    const answer = last.then(() => ask(request, end));
    last = answer.catch(() => {});
    return answer;
  };
}
