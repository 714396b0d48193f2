import { showCommand } from '../../../core/base/text.js';
import { baseRef } from '../../../core/engine/workers/names.js';
import { isForWorkers, queueFor, type RemoteEffect } from '../../../core/engine/workers/payload.js';
import type { WorkerSettings } from '../../../core/engine/workers/protocol.js';
import type { CommandInput } from '../../../core/schema/commands/table.js';
import { findPending } from '../../../core/state/model/effect.js';
import type { Project } from '../../store/project/project.js';
import type { Run } from '../../store/runs/run.js';
import { openRepo } from '../../system/git/repo.js';
import { haltFrom, Refused } from '../../system/refused.js';
import type { LocalOptions } from '../driver/local.js';
import { connectionSettings } from './connection.js';
import { type Dispatch, reattach, sendOut } from './dispatch.js';
import { push } from './remote.js';
import { openServer } from './server.js';
import { watchServer } from './server-watch.js';
import { cacheOutcome, isCached } from './shared-cache.js';
import { tidy } from './tidy.js';

export interface CoordinatorOptions {
  /** The remote as it was typed, if it was: the journal has it without its password. */
  readonly url?: string;
  /** Whether the driver is stopping because its user wants all work to stop. */
  isInterrupted(): boolean;
  warn(notice: string): void;
}

export interface Coordinator {
  readonly route: NonNullable<LocalOptions['route']>;
  /** Stops what is no longer wanted and clears the remote. What cannot be done is a warning. */
  close(): Promise<void>;
}

const TIDY_EVERY_MS = 30_000;
const TIDY_TIMEOUT_MS = 30_000;
/** An effect that kills every worker, say by using all its memory, must not be retried for ever. */
const MAX_LOSSES = 5;

/** Pushes the run's base to the remote. That also finds bad settings, or a read-only remote, before any work. */
export async function prepareRemote(
  project: Project,
  settings: WorkerSettings,
  base: string,
  signal: AbortSignal,
): Promise<void> {
  const repo = await openRepo(project.root);
  connectionSettings(settings.address, project.env);
  await push({ repo, url: settings.remote, signal }, [`${base}:${baseRef(base)}`]);
}

/** Puts Temporal behind the executor interface for one run. */
export async function openCoordinator(
  run: Run,
  settings: WorkerSettings,
  options: CoordinatorOptions,
): Promise<Coordinator> {
  const { warn, url = settings.remote } = options;
  const repo = await openRepo(run.project.root);
  const server = openServer(settings.address, run.project.env, warn);
  const serverWatch = watchServer(server, (queue) => {
    const command = [
      'alembic',
      'worker',
      '--temporal',
      settings.address,
      '--remote',
      settings.remote,
      '--task-queue',
      queue,
    ];
    warn(
      `no worker is taking work from the task queue "${queue}", so the run waits. Start one: ${showCommand(command)}`,
    );
  });
  const losses = new Map<number, number>();

  function noteLoss({ id, input }: RemoteEffect, reason: string): void {
    const what = `${input.kind === 'agent' ? 'an agent call' : 'a check'}${input.task ? ` of task "${input.task}"` : ''}`;
    const times = (losses.get(id) ?? 0) + 1;
    losses.set(id, times);
    if (times === MAX_LOSSES) {
      const hint = "see the workers' output, and whether they run out of memory; then resume";
      throw new Refused('environment', `${what} was lost ${times} times (${reason})`, hint);
    }
    warn(`${what} was lost (${reason}). It goes to the next free worker, and uses no attempt`);
  }

  async function carryOut(dispatch: Dispatch, here: () => Promise<CommandInput>): Promise<CommandInput> {
    const { site, effect } = dispatch;
    const { input } = effect;
    // A result that was already rejected stays rejected, whatever its worker sends later.
    const setAside = findPending(run.state, effect.id)?.alone?.epoch;
    const found = losses.has(effect.id) ? undefined : await reattach(dispatch, setAside);
    if (!found && input.kind === 'agent' && (await isCached(site, input))) return here();
    const command = found ?? (await sendOut(dispatch));
    if (command.type === 'loseEffect') noteLoss(effect, command.data.reason);
    if (command.type === 'finishAgent' && input.kind === 'agent') await cacheOutcome(site, input, command.data.outcome);
    return command;
  }

  const tidyUp = (): Promise<void> => tidy(run, { repo, url, signal: AbortSignal.timeout(TIDY_TIMEOUT_MS) }, server);
  let tidying: Promise<void> = Promise.resolve();
  const timer = setInterval(() => {
    // Errors are ignored here. The same fault also fails an effect, or is reported at the end.
    tidying = tidying.then(tidyUp).catch(() => {});
  }, TIDY_EVERY_MS);

  return {
    route: (local, site, reporter) => (effect, signal, meter) => {
      if (!isForWorkers(effect)) return local(effect, signal);
      const queue = queueFor(effect.input, run.state.scope.settings.taskQueues, settings.taskQueue);
      const isCancelled = (): boolean => options.isInterrupted() || !findPending(run.state, effect.id);
      const dispatch = {
        site,
        url,
        server,
        serverWatch,
        effect,
        queue,
        signal,
        meter,
        report: reporter(effect),
        isCancelled,
      };
      return carryOut(dispatch, () => local(effect, signal, meter));
    },
    async close() {
      clearInterval(timer);
      await tidying.then(tidyUp).catch((error: unknown) => {
        const { message, hint } = haltFrom(error);
        warn(`${message}; ${hint}`);
      });
      await server.close();
    },
  };
}
