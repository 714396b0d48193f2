import { appendFileSync, closeSync, openSync, statSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import type { Options } from 'execa';
import { LIMITS } from '../../../core/base/limits.js';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import { onAwakeTime } from './awake.js';
import { joinPaths } from './environment.js';
import { findProgram } from './find-program.js';
import { noteLaunch } from './listeners.js';
import { endDaemons, MARKER, recordGroup, signalProcess } from './orphans.js';
import { statusOf } from './proc.js';
import type { Child, Exit, Launch, Processes } from './processes.js';
import { type Confinement, confine } from './sandbox.js';

export interface ProcessTerms {
  /** Names the effect among all those on this machine. */
  readonly tag: string;
  readonly tempDir: string;
  readonly signal: AbortSignal;
  environmentFor(cwd: string): Environment | Promise<Environment>;
  /** The worktree that holds this folder, in which no other effect's programs run. */
  worktreeOf?(cwd: string): string | undefined;
  readonly confinement?: Confinement;
}

/** Long enough for a program to end its own children, which some put in groups of their own. */
const GRACE_MS = 400;
const OUTPUT_POLL_MS = 500;

export function openProcesses(terms: ProcessTerms): Processes {
  return {
    run: async (launch) => (await spawn(launch, terms, false)).exited,
    start: (launch) => spawn(launch, terms, true),
  };
}

async function spawn(launch: Launch, terms: ProcessTerms, talkedTo: boolean): Promise<Child> {
  const { execa } = await import('execa');
  const inherited = await terms.environmentFor(launch.cwd);
  terms.signal.throwIfAborted();
  const name = crypto.randomUUID().slice(0, 8);
  const marker = `${terms.tag}/${name}`;
  const logFile = join(terms.tempDir, `${name}.log`);
  const env: Environment = { ...inherited, ...launch.env, PWD: launch.cwd, [MARKER]: marker };
  if (!findProgram(launch.argv[0] ?? '', env.PATH, launch.cwd)) return notStarted(launch, logFile);

  const searchPaths = Object.entries(launch.searchFirst ?? {}).map(([key, first]) => [
    key,
    joinPaths([first, env[key]]),
  ]);
  const confinement = launch.unconfined ? undefined : terms.confinement;
  const [program = '', ...args] = confinement ? confine(launch.argv, launch.cwd, confinement) : launch.argv;
  // Output goes straight to files: memory stays flat, and no grandchild can hold a pipe of ours open.
  const log = openSync(logFile, 'a');
  const out = launch.stdoutFile ? openSync(launch.stdoutFile, 'w') : log;
  const stdio = [talkedTo || launch.input !== undefined ? 'pipe' : 'ignore', talkedTo ? 'pipe' : out, log];
  const child = execa(program, args, {
    cwd: launch.cwd,
    env: { ...env, ...Object.fromEntries(searchPaths) },
    extendEnv: false,
    // execa passes any descriptor on, but its types stop at 9.
    stdio: stdio as unknown as Options['stdio'],
    // Its own group, so that the whole tree of processes can be signalled at once.
    detached: true,
    buffer: false,
    reject: false,
  });
  for (const fd of new Set([log, out])) closeSync(fd);
  const { pid } = child;
  if (pid === undefined) return notStarted(launch, logFile);
  recordGroup(terms.tempDir, pid);
  const launchedAt = performance.now();
  const origin = { marker, logFile, startTick: statusOf(pid)?.startTick, worktree: terms.worktreeOf?.(launch.cwd) };
  const forgetLaunch = noteLaunch(origin);

  // A program may exit without reading its input.
  child.stdin?.on('error', () => {});
  if (launch.input !== undefined) child.stdin?.end(launch.input);
  // Pipe it at once, because execa drains a stream that has no reader yet.
  const stdout = child.stdout?.pipe(new PassThrough()) ?? Readable.from([]);

  let lastResort: NodeJS.Timeout | undefined;
  const stop = (): void => {
    if (child.exitCode !== null || child.signalCode !== null) return;
    signalProcess(-pid, 'SIGTERM');
    lastResort ??= setTimeout(() => signalProcess(-pid, 'SIGKILL'), GRACE_MS);
  };
  let timedOut = false;
  let leftMs = (launch.timeoutSeconds ?? Number.POSITIVE_INFINITY) * 1000;
  const stopClock = onAwakeTime((ms) => {
    leftMs -= ms;
    timedOut = leftMs <= 0;
    if (timedOut) stop();
  });
  let flooded = false;
  const floodWatch = setInterval(() => {
    const sizes = [logFile, launch.stdoutFile ?? logFile].map(
      (file) => statSync(file, { throwIfNoEntry: false })?.size,
    );
    flooded ||= sizes.some((size = 0) => size > LIMITS.outputBytes);
    if (flooded) stop();
  }, OUTPUT_POLL_MS);
  terms.signal.addEventListener('abort', stop);

  const exited = new Promise<[number | null, NodeJS.Signals | null]>((resolve) => {
    child.once('exit', (code, signal) => resolve([code, signal]));
  }).then(async ([code, signal]): Promise<Exit> => {
    stopClock();
    for (const timer of [floodWatch, lastResort]) clearTimeout(timer);
    terms.signal.removeEventListener('abort', stop);
    signalProcess(-pid, 'SIGKILL');
    await endDaemons(origin, pid, performance.now() - launchedAt);
    forgetLaunch();
    terms.signal.throwIfAborted();
    if (flooded) appendFileSync(logFile, `\n[alembic] stopped after ${LIMITS.outputBytes} bytes of output\n`);
    if (timedOut) return { code: 124, timedOut, missing: false, logFile };
    if (signal) return { code: 128 + constants.signals[signal], signal, timedOut, missing: false, logFile };
    return { code: flooded ? 1 : (code ?? 1), timedOut, missing: false, logFile };
  });
  // The caller may be busy with stdout when the effect is cancelled.
  exited.catch(() => {});
  return { stdin: child.stdin ?? new PassThrough(), stdout, logFile, exited, stop };
}

function notStarted(launch: Launch, logFile: string): Child {
  appendFileSync(logFile, `${launch.argv[0]}: not found, or not executable\n`);
  const exit: Exit = { code: 127, timedOut: false, missing: true, logFile };
  return { stdin: new PassThrough(), stdout: Readable.from([]), logFile, exited: Promise.resolve(exit), stop() {} };
}
