import { join } from 'node:path';
import type { Usage } from '../../../core/base/primitives.js';
import { invariant } from '../../../core/base/refusal.js';
import { type Environment, redactAll, type Secret } from '../../../core/base/secrets/secrets.js';
import { transferRefs } from '../../../core/engine/workers/names.js';
import { type RemoteEffect, returningPayload } from '../../../core/engine/workers/payload.js';
import type { ActivityInput, Reply, TransferManifest } from '../../../core/engine/workers/protocol.js';
import type { CommandInput } from '../../../core/schema/commands/table.js';
import { passesShare } from '../../../core/state/selectors/shares.js';
import type { Meter } from '../../executors/agents/adapters/meter.js';
import { executeHere } from '../../executors/execute.js';
import { openSecrets } from '../../store/secrets/store.js';
import { type Site, withTempDir } from '../../store/site/site.js';
import { replaceFile } from '../../system/files.js';
import { requireSandbox } from '../../system/process/sandbox.js';
import { type Endpoint, receiveCode, receiveMessage, sendTransfer } from './transfer.js';
import { inTurn, openProjectFolder, openWorkerBlobs } from './worker-site.js';

/** What a worker shares among all its effects. */
export interface WorkerContext {
  readonly name: string;
  readonly home: string;
  readonly url: string;
  /** For its agents and gates. */
  readonly env: Environment;
  readonly secrets: readonly Secret[];
}

export interface ActivityHooks {
  readonly signal: AbortSignal;
  onStart(effect: RemoteEffect): void;
  report(activity: string): void;
  onUsage(usage: Usage): void;
}

async function unpack(site: Site, endpoint: Endpoint, label: TransferManifest): Promise<RemoteEffect> {
  const { repo } = site;
  const papers = await receiveMessage(endpoint, label);
  for (const [id, content] of papers.blobs) replaceFile(site.blobs.path(id), content);
  await inTurn(repo, async () => {
    await receiveCode(endpoint, false);
    // This ref lets git tell the remote what need not be sent next time.
    await repo.git(['update-ref', 'refs/alembic/latest', invariant(label.code, 'every effect has a tree')]);
  });
  // Not validated: the activity's input names this message by hash, and whoever can send that input may run any command
  // here.
  return JSON.parse(papers.message);
}

const baseOf = ({ input }: RemoteEffect): string => (input.kind === 'agent' ? input.base : input.subject).commit;

function replyTo(command: CommandInput, worker: string): { reply: Reply; commit?: string } {
  if (command.type === 'finishChecks') return { reply: { kind: 'checks', worker, runs: command.data.runs } };
  if (command.type !== 'finishAgent') throw new Error('a worker runs agents and checks only');
  const { work, saved: _, ...outcome } = command.data.outcome;
  return {
    reply: { kind: 'agent', worker, outcome, tree: work?.rev.tree, leaks: work?.leaks },
    commit: work?.rev.commit,
  };
}

/** A worker cannot see the run's spend, so it limits a call to the budget share that came with it. */
function meterFor({ input }: RemoteEffect, hooks: ActivityHooks): Meter {
  const overspend = new AbortController();
  return {
    overspent: overspend.signal,
    report(usage) {
      hooks.onUsage(usage);
      if (input.kind === 'agent' && passesShare(input.agent.profile, usage, input.share)) overspend.abort();
    },
  };
}

/** Fetches an effect, carries it out as a local run would, and pushes its outcome. */
export async function runRemoteEffect(
  workerContext: WorkerContext,
  activityInput: ActivityInput,
  hooks: ActivityHooks,
): Promise<TransferManifest> {
  const { remoteClaim, label } = activityInput;
  const { url, env } = workerContext;
  const { signal } = hooks;
  const folder = await openProjectFolder(workerContext.home, activityInput);
  // The blobs are removed with the effect, so held-out tests are on this disk only while their check runs.
  return withTempDir(
    folder,
    `${remoteClaim.runId}.${remoteClaim.effect}.${remoteClaim.epoch}-parcels`,
    async (tempDir) => {
      const secrets = openSecrets(folder.root, env, () => baseOf(effect));
      secrets.add?.(workerContext.secrets);
      const site: Site = {
        ...folder,
        runId: remoteClaim.runId,
        env,
        blobs: openWorkerBlobs(join(tempDir, 'blobs'), secrets),
      };
      const endpoint = { repo: site.repo, url, signal, tempDir };
      const effect: RemoteEffect = await unpack(site, { ...endpoint, refs: transferRefs(remoteClaim, 'out') }, label);
      hooks.onStart(effect);
      if (effect.terms.sandbox.enabled) await requireSandbox();
      const command = await executeHere(site, effect, signal, hooks.report, meterFor(effect, hooks));
      const { reply, commit } = replyTo(command, workerContext.name);
      const back = { ...endpoint, refs: transferRefs(remoteClaim, 'back') };
      return sendTransfer(back, redactAll(reply, secrets), returningPayload(reply, commit), site.blobs);
    },
  );
}
