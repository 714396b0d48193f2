import { type Command, InvalidArgumentError } from 'commander';
import { withoutCredentials } from '../../core/engine/workers/credentials.js';
import { DEFAULT_TASK_QUEUE } from '../../core/engine/workers/names.js';
import type { WorkerSettings } from '../../core/engine/workers/protocol.js';
import { remoteUrl } from '../../effects/runtime/temporal/remote.js';
import { Refused } from '../../effects/system/refused.js';

const LAST_PORT = 65_535;

export function hostAndPort(typed: string): string {
  const [, port] = /^(?:[\w.-]+|\[[\da-f:.]+\]):(\d+)$/i.exec(typed) ?? [];
  if (Number(port) >= 1 && Number(port) <= LAST_PORT) return typed;
  throw new InvalidArgumentError('Give a host and a port, such as localhost:7233.');
}

export function notBlank(typed: string): string {
  if (typed.trim()) return typed;
  throw new InvalidArgumentError('It cannot be empty.');
}

export const gitUrl = (typed: string): string => remoteUrl(notBlank(typed));

export interface WorkerFlags {
  temporal?: string;
  remote?: string;
  taskQueue?: string;
}

export function addWorkerFlags(command: Command): Command {
  return command
    .option('--temporal <host:port>', 'send agents and checks to Temporal workers', hostAndPort)
    .option('--remote <git-url>', 'with --temporal: the git remote through which trees and logs travel', gitUrl)
    .option('--task-queue <name>', `with --temporal: the workers' queue (default: ${DEFAULT_TASK_QUEUE})`, notBlank);
}

/** The settings to journal, without any password. A flag that is not given keeps what the run had. */
export function workerSettingsOf(flags: WorkerFlags, before: WorkerSettings | undefined): WorkerSettings | undefined {
  const { temporal: address = before?.address, remote = before?.remote, taskQueue = before?.taskQueue } = flags;
  if (address && remote)
    return { address, remote: withoutCredentials(remote), taskQueue: taskQueue ?? DEFAULT_TASK_QUEUE };
  if (!address && !remote && !taskQueue) return undefined;
  throw new Refused(
    'bad-input',
    '--temporal and --remote are both needed to use workers',
    'the remote is a git URL that the workers can push to',
  );
}
