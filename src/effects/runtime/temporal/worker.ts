import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { aborted } from 'node:util';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { type Environment, redact, type Secret } from '../../../core/base/secrets/secrets.js';
import { oneLine } from '../../../core/base/text.js';
import { withoutTemporal, workerSecrets } from '../../../core/engine/workers/credentials.js';
import { assetPath } from '../../system/assets.js';
import { initRepo } from '../../system/git/repo.js';
import { withLock } from '../../system/lock.js';
import { Refused } from '../../system/refused.js';
import { carryOut, HEARTBEAT_MS } from './activity.js';
import {
  type ConnectionSettings,
  connectionSettings,
  REFUSALS,
  RETRY_MS,
  reasonOf,
  SETTINGS_HINT,
} from './connection.js';
import { listRefs } from './remote.js';
import { cleanUpHome, workerHome } from './worker-site.js';
import type { Activities } from './workflows.js';

export interface WorkerOptions {
  readonly address: string;
  readonly url: string;
  readonly taskQueue: string;
  readonly concurrency: number;
  readonly cwd: string;
  readonly env: Environment;
  /** Ends the worker. What it was doing goes to another at once. */
  readonly signal: AbortSignal;
  say(line: string): void;
  warn(line: string): void;
}

export interface WorkerSummary {
  readonly worker: string;
  readonly taskQueue: string;
  /** How many it carried out to the end. */
  readonly effects: number;
}

function installRuntime(secrets: readonly Secret[], warn: (line: string) => void): void {
  const logger = new DefaultLogger('ERROR', ({ message }) => warn(`Temporal: ${oneLine(redact(message, secrets))}`));
  const logging = { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } as const;
  Runtime.install({ logger, telemetryOptions: { logging }, shutdownSignals: [] });
}

/** The native client's messages for a refused key and an untrusted certificate. Retrying fixes neither. */
const WRONG_SETTINGS = /valid authentication credentials|does not have permission|InvalidCertificate/;

async function connect(
  settings: ConnectionSettings,
  { address, signal, warn }: WorkerOptions,
): Promise<NativeConnection> {
  for (let tries = 0; ; tries++) {
    try {
      return await NativeConnection.connect(settings.options);
    } catch (error) {
      const reason = oneLine(reasonOf(error));
      if (WRONG_SETTINGS.test(reason)) {
        throw new Refused('environment', `Temporal at ${address} cannot be used: ${reason}`, SETTINGS_HINT);
      }
      if (tries === 0) warn(`cannot reach the Temporal server at ${address}, and waiting for it (${reason})`);
    }
    await sleep(RETRY_MS, undefined, { signal });
  }
}

/** Checked first: a Temporal worker that finds the namespace missing leaks a thread, and the process never exits. */
async function requireNamespace(connection: NativeConnection, namespace: string, signal: AbortSignal): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      await connection.workflowService.describeNamespace({ namespace });
      return;
    } catch (error) {
      if (tries === REFUSALS) throw error;
    }
    await sleep(RETRY_MS, undefined, { signal });
  }
}

/** Carries out effects until it is told to stop. */
export async function runWorker(options: WorkerOptions): Promise<WorkerSummary> {
  const { address, url, taskQueue, concurrency, env, signal, say } = options;
  const settings = connectionSettings(address, env);
  const home = workerHome(options.cwd, env);
  const name = `${process.pid}@${hostname()}`;
  const workerContext = { name, home, url, env: withoutTemporal(env), secrets: workerSecrets(env, url) };
  cleanUpHome(home);
  // A worker that cannot reach the remote would take effects only to fail them.
  const repo = await withLock(`${home}.lock`, () => initRepo(home, ''));
  await listRefs({ repo, url, signal }, ['refs/alembic/bases/*']);

  let effects = 0;
  const activities: Activities = {
    async carryOut(activityInput) {
      const activityResult = await carryOut(workerContext, activityInput, say);
      if ('label' in activityResult) effects++;
      return activityResult;
    },
  };
  installRuntime(workerContext.secrets, options.warn);
  const connection = await connect(settings, options);
  try {
    await requireNamespace(connection, settings.namespace, signal);
    const worker = await Worker.create({
      connection,
      namespace: settings.namespace,
      identity: name,
      taskQueue,
      workflowsPath: assetPath('bin/workflows.js'),
      activities,
      maxConcurrentActivityTaskExecutions: concurrency,
      maxHeartbeatThrottleInterval: HEARTBEAT_MS,
      // A cached workflow sticks to its worker, and would wait for a dead one. Ours replay in an instant.
      maxCachedWorkflows: 0,
      // A frozen worker holds up one task for each poll that it has open.
      maxConcurrentWorkflowTaskPolls: 1,
      maxConcurrentActivityTaskPolls: 1,
    });
    say(`worker ${name} takes up to ${concurrency} at once from the task queue "${taskQueue}" at ${address}`);
    await worker.runUntil(aborted(signal, worker));
  } catch (error) {
    signal.throwIfAborted();
    throw new Refused('environment', `the worker cannot go on: ${oneLine(reasonOf(error), 600)}`, SETTINGS_HINT);
  } finally {
    await connection.close();
  }
  return { worker: name, taskQueue, effects };
}
