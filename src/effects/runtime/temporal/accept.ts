import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '../../../core/base/json.js';
import { type RemoteEffect, returningPayload } from '../../../core/engine/workers/payload.js';
import { Reply, type TransferManifest } from '../../../core/engine/workers/protocol.js';
import { replyFault } from '../../../core/engine/workers/reply.js';
import type { CommandInput } from '../../../core/schema/commands/table.js';
import { labelOf } from '../../executors/agents/call.js';
import type { Blobs } from '../../store/journal/blobs.js';
import type { Site } from '../../store/site/site.js';
import { keepWork } from '../../store/workspaces/work.js';
import { objectId } from '../../system/git/repo.js';
import { type Endpoint, InvalidTransfer, type ReceivedMessage, receiveCode, receiveMessage } from './transfer.js';

/** Storing a blob also redacts this machine's secrets. That may change its id, so the message is updated. */
async function store(papers: ReceivedMessage, blobs: Blobs, tempDir: string): Promise<string> {
  const file = join(tempDir, 'blob');
  let { message } = papers;
  for (const [id, content] of papers.blobs) {
    if (blobs.has(id)) continue;
    writeFileSync(file, content);
    message = message.replaceAll(id, await blobs.putFiles([file]));
  }
  return message;
}

async function requireTree(endpoint: Endpoint, { code }: TransferManifest, tree: string): Promise<void> {
  const found = code && (await objectId(endpoint.repo, `${code}^{tree}`));
  if (found !== tree) throw new InvalidTransfer('the tree that it names did not come with it');
}

/** Stores what a worker sent back, and turns it into a command under the effect's current claim. */
export async function acceptReply(
  site: Site,
  endpoint: Endpoint,
  label: TransferManifest,
  effect: RemoteEffect,
): Promise<CommandInput> {
  const { input } = effect;
  const papers = await receiveMessage(endpoint, label);
  const reply = parseJson(Reply, await store(papers, site.blobs, endpoint.tempDir));
  if (!reply) throw new InvalidTransfer('its message is not a reply');
  const missing = returningPayload(reply).blobs.find((id) => !site.blobs.has(id));
  const flaw = missing ? `the blob ${missing} did not come with it` : replyFault(reply, input);
  if (flaw) throw new InvalidTransfer(flaw);

  const about = { effect: effect.id, epoch: effect.epoch, worker: reply.worker };
  if (reply.kind === 'checks')
    return { type: 'finishChecks', data: { ...about, runs: reply.runs, listeners: reply.listeners } };
  const { outcome, tree } = reply;
  if (tree === undefined || input.kind !== 'agent') return { type: 'finishAgent', data: { ...about, outcome } };
  if (tree !== input.base.tree) {
    if (label.code) await receiveCode(endpoint, true);
    await requireTree(endpoint, label, tree);
  }
  const kept = await keepWork(site, input.base, tree, labelOf(input), input.from);
  const leaks = [...(reply.leaks ?? []), ...(kept.leaks ?? [])];
  const work = leaks.length > 0 ? { ...kept, leaks } : kept;
  return { type: 'finishAgent', data: { ...about, outcome: { ...outcome, work } } };
}
