import { basename } from 'node:path';
import { transferRefs, type Way } from '../../../core/engine/workers/names.js';
import { outgoingPayload, type RemoteEffect } from '../../../core/engine/workers/payload.js';
import { ActivityResult, type RemoteClaim, type TransferManifest } from '../../../core/engine/workers/protocol.js';
import { settlesEffect } from '../../../core/engine/workers/reply.js';
import type { CommandInput } from '../../../core/schema/commands/table.js';
import type { Halt } from '../../../core/schema/events/runs.js';
import { type Site, withTempDir } from '../../store/site/site.js';
import { readManifest } from '../../system/assets.js';
import { acceptReply } from './accept.js';
import { listRefs } from './remote.js';
import type { Server } from './server.js';
import type { ServerWatch, Watcher } from './server-watch.js';
import { type Endpoint, InvalidTransfer, sendTransfer } from './transfer.js';

/** One claim of an effect that a worker is to carry out. */
export interface Dispatch extends Watcher {
  readonly site: Site;
  readonly url: string;
  readonly server: Server;
  readonly serverWatch: ServerWatch;
  readonly effect: RemoteEffect;
  readonly queue: string;
  /** Once `signal` is aborted: whether the worker is to stop too, or to finish for the next coordinator. */
  isCancelled(): boolean;
}

const remoteClaimAt = ({ runId, id }: RemoteEffect, epoch: number): RemoteClaim => ({
  runId,
  effect: id,
  epoch,
});

function withEndpoint<T>(
  dispatch: Dispatch,
  remoteClaim: RemoteClaim,
  way: Way,
  use: (endpoint: Endpoint) => Promise<T>,
): Promise<T> {
  const { site, url, signal } = dispatch;
  return withTempDir(site, `${remoteClaim.runId}.${remoteClaim.effect}.${remoteClaim.epoch}-${way}`, (tempDir) =>
    use({ repo: site.repo, url, signal, refs: transferRefs(remoteClaim, way), tempDir }),
  );
}

function failure({ id, epoch }: RemoteEffect, why: Halt): CommandInput {
  return { type: 'failEffect', data: { effect: id, epoch, why } };
}

function unsound(effect: RemoteEffect, flaw: string): CommandInput {
  const hint = 'give the run and every worker the same --remote and the same version of alembic, then resume';
  return failure(effect, { code: 'environment', message: `a worker's result was refused: ${flaw}`, hint });
}

async function collect(dispatch: Dispatch, remoteClaim: RemoteClaim, label: TransferManifest): Promise<CommandInput> {
  const { site, effect } = dispatch;
  try {
    return await withEndpoint(dispatch, remoteClaim, 'back', (endpoint) => acceptReply(site, endpoint, label, effect));
  } catch (error) {
    if (error instanceof InvalidTransfer) return unsound(effect, error.message);
    throw error;
  }
}

/**
 * An agent may have finished while Temporal was down. No other worker has been given the call, so its result still
 * counts.
 */
async function salvage(dispatch: Dispatch, remoteClaim: RemoteClaim): Promise<CommandInput | undefined> {
  const { site, url, signal, effect } = dispatch;
  if (effect.input.kind !== 'agent') return undefined;
  const refs = transferRefs(remoteClaim, 'back');
  const found = await listRefs({ repo: site.repo, url, signal }, [refs.papers, refs.code]);
  const papers = found.get(refs.papers);
  const command = papers ? await collect(dispatch, remoteClaim, { papers, code: found.get(refs.code) }) : undefined;
  return command && settlesEffect(command) ? command : undefined;
}

async function outcomeOf(dispatch: Dispatch, remoteClaim: RemoteClaim): Promise<CommandInput> {
  const { effect, serverWatch } = dispatch;
  const ending = await serverWatch(remoteClaim, dispatch);
  if ('lost' in ending) {
    const salvaged = await salvage(dispatch, remoteClaim);
    return salvaged ?? { type: 'loseEffect', data: { effect: effect.id, epoch: effect.epoch, reason: ending.lost } };
  }
  const activityResult = ActivityResult.safeParse(ending.activityResult).data;
  if (!activityResult) return unsound(effect, 'its receipt cannot be read');
  if ('label' in activityResult) return collect(dispatch, remoteClaim, activityResult.label);
  return failure(effect, {
    ...activityResult.failed,
    message: `on worker ${activityResult.worker}: ${activityResult.failed.message}`,
  });
}

async function stoppingIfCancelled<T>(
  dispatch: Dispatch,
  remoteClaim: RemoteClaim,
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (dispatch.signal.aborted && dispatch.isCancelled()) await dispatch.server.stop(remoteClaim);
    throw error;
  }
}

/** The usage that the call streamed under its earlier claim is already recorded. Its final usage replaces that. */
function adopt({ meter }: Dispatch, { epoch }: RemoteClaim, command: CommandInput): CommandInput {
  if (command.type === 'finishAgent') meter?.report(command.data.outcome.usage, epoch);
  return command;
}

/**
 * A restarted coordinator claims the next epoch, but a workflow of an earlier one may still be at work, or have
 * finished meanwhile. Only the newest can be either, since none is started before this has looked. The result of the
 * epoch `setAside` did not count, and must not be submitted again.
 */
export async function reattach(dispatch: Dispatch, setAside = 0): Promise<CommandInput | undefined> {
  const { effect, server, queue, signal } = dispatch;
  for (let epoch = effect.epoch - 1; epoch > setAside; epoch--) {
    const remoteClaim = remoteClaimAt(effect, epoch);
    const workflowStatus = await server.look(remoteClaim, signal);
    if (!workflowStatus) {
      // It was never started, or has outlived the server's retention.
      const salvaged = await salvage(dispatch, remoteClaim);
      if (salvaged) return adopt(dispatch, remoteClaim, salvaged);
      continue;
    }
    // The run was resumed with another queue, and nobody may ever serve the old one.
    if (workflowStatus.isOpen && !workflowStatus.worker && workflowStatus.queue !== queue)
      await server.stop(remoteClaim);
    const command = await stoppingIfCancelled(dispatch, remoteClaim, () => outcomeOf(dispatch, remoteClaim));
    return settlesEffect(command) ? adopt(dispatch, remoteClaim, command) : undefined;
  }
  return undefined;
}

export async function sendOut(dispatch: Dispatch): Promise<CommandInput> {
  const { site, server, effect, queue, signal } = dispatch;
  const { input } = effect;
  const remoteClaim = remoteClaimAt(effect, effect.epoch);
  const message: RemoteEffect = input.kind === 'agent' ? { ...effect, input: { ...input, cache: false } } : effect;
  const label = await withEndpoint(dispatch, remoteClaim, 'out', (endpoint) =>
    sendTransfer(endpoint, message, outgoingPayload(input), site.blobs),
  );
  const { version } = readManifest();
  const activityInput = { version, remoteClaim, project: basename(site.cacheDir), prefix: site.repo.prefix, label };
  return stoppingIfCancelled(dispatch, remoteClaim, async () => {
    await server.start(activityInput, queue, signal);
    return outcomeOf(dispatch, remoteClaim);
  });
}
