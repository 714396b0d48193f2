import { basename } from 'node:path';
import { parcelRefs, type Way } from '../../../core/engine/workers/names.js';
import { outgoingPayload, type RemoteEffect } from '../../../core/engine/workers/payload.js';
import { type Label, Receipt, type RemoteWorkflowInput } from '../../../core/engine/workers/protocol.js';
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

const remoteClaimAt = ({ runId, id }: RemoteEffect, epoch: number): RemoteWorkflowInput => ({
  runId,
  effect: id,
  epoch,
});

function withEndpoint<T>(
  dispatch: Dispatch,
  errand: RemoteWorkflowInput,
  way: Way,
  use: (endpoint: Endpoint) => Promise<T>,
): Promise<T> {
  const { site, url, signal } = dispatch;
  return withTempDir(site, `${errand.runId}.${errand.effect}.${errand.epoch}-${way}`, (tempDir) =>
    use({ repo: site.repo, url, signal, refs: parcelRefs(errand, way), tempDir }),
  );
}

function failure({ id, epoch }: RemoteEffect, why: Halt): CommandInput {
  return { type: 'failEffect', data: { effect: id, epoch, why } };
}

function unsound(effect: RemoteEffect, flaw: string): CommandInput {
  const hint = 'give the run and every worker the same --remote and the same version of alembic, then resume';
  return failure(effect, { code: 'environment', message: `a worker's result was refused: ${flaw}`, hint });
}

async function collect(dispatch: Dispatch, errand: RemoteWorkflowInput, label: Label): Promise<CommandInput> {
  const { site, effect } = dispatch;
  try {
    return await withEndpoint(dispatch, errand, 'back', (endpoint) => acceptReply(site, endpoint, label, effect));
  } catch (error) {
    if (error instanceof InvalidTransfer) return unsound(effect, error.message);
    throw error;
  }
}

/**
 * An agent may have finished while Temporal was down. No other worker has been given the call, so its result still
 * counts.
 */
async function salvage(dispatch: Dispatch, errand: RemoteWorkflowInput): Promise<CommandInput | undefined> {
  const { site, url, signal, effect } = dispatch;
  if (effect.input.kind !== 'agent') return undefined;
  const refs = parcelRefs(errand, 'back');
  const found = await listRefs({ repo: site.repo, url, signal }, [refs.papers, refs.code]);
  const papers = found.get(refs.papers);
  const command = papers ? await collect(dispatch, errand, { papers, code: found.get(refs.code) }) : undefined;
  return command && settlesEffect(command) ? command : undefined;
}

async function outcomeOf(dispatch: Dispatch, errand: RemoteWorkflowInput): Promise<CommandInput> {
  const { effect, serverWatch } = dispatch;
  const ending = await serverWatch(errand, dispatch);
  if ('lost' in ending) {
    const salvaged = await salvage(dispatch, errand);
    return salvaged ?? { type: 'loseEffect', data: { effect: effect.id, epoch: effect.epoch, reason: ending.lost } };
  }
  const receipt = Receipt.safeParse(ending.receipt).data;
  if (!receipt) return unsound(effect, 'its receipt cannot be read');
  if ('label' in receipt) return collect(dispatch, errand, receipt.label);
  return failure(effect, { ...receipt.failed, message: `on worker ${receipt.worker}: ${receipt.failed.message}` });
}

async function stoppingIfCancelled<T>(
  dispatch: Dispatch,
  errand: RemoteWorkflowInput,
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (dispatch.signal.aborted && dispatch.isCancelled()) await dispatch.server.stop(errand);
    throw error;
  }
}

/** The usage that the call streamed under its earlier claim is already recorded. Its final usage replaces that. */
function adopt({ meter }: Dispatch, { epoch }: RemoteWorkflowInput, command: CommandInput): CommandInput {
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
    const errand = remoteClaimAt(effect, epoch);
    const workflowStatus = await server.look(errand, signal);
    if (!workflowStatus) {
      // It was never started, or has outlived the server's retention.
      const salvaged = await salvage(dispatch, errand);
      if (salvaged) return adopt(dispatch, errand, salvaged);
      continue;
    }
    // The run was resumed with another queue, and nobody may ever serve the old one.
    if (workflowStatus.isOpen && !workflowStatus.worker && workflowStatus.queue !== queue) await server.stop(errand);
    const command = await stoppingIfCancelled(dispatch, errand, () => outcomeOf(dispatch, errand));
    return settlesEffect(command) ? adopt(dispatch, errand, command) : undefined;
  }
  return undefined;
}

export async function sendOut(dispatch: Dispatch): Promise<CommandInput> {
  const { site, server, effect, queue, signal } = dispatch;
  const { input } = effect;
  const errand = remoteClaimAt(effect, effect.epoch);
  const message: RemoteEffect = input.kind === 'agent' ? { ...effect, input: { ...input, cache: false } } : effect;
  const label = await withEndpoint(dispatch, errand, 'out', (endpoint) =>
    sendTransfer(endpoint, message, outgoingPayload(input), site.blobs),
  );
  const { version } = readManifest();
  const activityInput = { version, errand, project: basename(site.cacheDir), prefix: site.repo.prefix, label };
  return stoppingIfCancelled(dispatch, errand, async () => {
    await server.start(activityInput, queue, signal);
    return outcomeOf(dispatch, errand);
  });
}
