import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SuiteReport } from '../../../core/analysis/suites/report.js';
import { parseJson } from '../../../core/base/json.js';
import type { BlobId } from '../../../core/base/primitives.js';
import type { Environment } from '../../../core/base/secrets/secrets.js';
import type { TransferRefs } from '../../../core/engine/workers/names.js';
import type { Payload } from '../../../core/engine/workers/payload.js';
import type { TransferManifest } from '../../../core/engine/workers/protocol.js';
import { type Blobs, blobIdOf } from '../../store/journal/blobs.js';
import { ENGINE_IDENTITY } from '../../system/git/commits.js';
import { readObjects } from '../../system/git/objects.js';
import { type Repo, splitNul } from '../../system/git/repo.js';
import { fetchRef, type Link, push } from './remote.js';

/** The sending or receiving end of one transfer. */
export interface Endpoint extends Link {
  readonly refs: TransferRefs;
  /** Private, and removed afterwards. */
  readonly tempDir: string;
}

/** The transfer does not match its manifest, so retrying cannot help. The message is a clause. */
export class InvalidTransfer extends Error {}

const MESSAGE_FILE = 'message.json';

/**
 * Messages and blobs never enter the project's repository, whose objects every agent's worktree can read: they may hold
 * held-out tests. Git keeps them in the temporary folder instead.
 */
function privateObjectStore({ repo, tempDir }: Endpoint): Environment {
  const objects = join(tempDir, 'objects');
  mkdirSync(join(objects, 'info'), { recursive: true });
  writeFileSync(join(objects, 'info/alternates'), `${join(repo.commonDir, 'objects')}\n`);
  return { GIT_OBJECT_DIRECTORY: objects };
}

const WAITS_MS = [250, 1000, 3000, 10_000];
const PERMANENT_FAILURE = /couldn't find remote ref|fsck error/;

/** Retries, since remotes fail now and then and the transfer may hold work that was paid for. */
async function withRetries(signal: AbortSignal, transfer: () => Promise<void>): Promise<void> {
  for (let tries = 0; ; tries++) {
    try {
      return await transfer();
    } catch (error) {
      if (error instanceof Error && PERMANENT_FAILURE.test(error.message)) throw new InvalidTransfer(error.message);
      if (tries === WAITS_MS.length) throw error;
      await sleep(WAITS_MS[tries], undefined, { signal });
    }
  }
}

async function commitEntries(
  repo: Repo,
  entries: readonly string[],
  parents: readonly string[],
  env?: Environment,
): Promise<string> {
  const tree = await repo.git(['mktree'], { input: entries.map((entry) => `${entry}\n`).join(''), env });
  const who = `${ENGINE_IDENTITY.name} <${ENGINE_IDENTITY.email}> ${Math.floor(Date.now() / 1000)} +0000`;
  const header = [`tree ${tree}`, ...parents.map((id) => `parent ${id}`), `author ${who}`, `committer ${who}`];
  return repo.git(['hash-object', '-w', '-t', 'commit', '--stdin'], { input: `${header.join('\n')}\n\nParcel\n`, env });
}

/** One commit from which all the commits and trees can be reached. Git sends only what the other end lacks. */
async function packCode(repo: Repo, cargo: Payload): Promise<string | undefined> {
  const commits = [...new Set(cargo.commits)];
  if (commits.length <= 1 && cargo.trees.length === 0) return commits[0];
  const entries = [...new Set(cargo.trees)].map((tree) => `040000 tree ${tree}\t${tree}`);
  return commitEntries(repo, entries, commits);
}

async function packMessage(endpoint: Endpoint, message: unknown, cargo: Payload, blobs: Blobs): Promise<string> {
  const reports = cargo.reports.filter((id) => blobs.has(id));
  const parsed = await Promise.all(reports.map(async (id) => parseJson(SuiteReport, await blobs.text(id))));
  const logs = parsed.flatMap((report) => (report && blobs.has(report.log) ? [report.log] : []));
  const messageFile = join(endpoint.tempDir, MESSAGE_FILE);
  writeFileSync(messageFile, JSON.stringify(message));
  const files = [messageFile, ...[...new Set([...cargo.blobs, ...reports, ...logs])].map(blobs.path)];
  const env = privateObjectStore(endpoint);
  const ids = await endpoint.repo.git(['hash-object', '-w', '--no-filters', '--', ...files], { env });
  const entries = ids.split('\n').map((id, index) => `100644 blob ${id}\t${basename(files[index] ?? '')}`);
  return commitEntries(endpoint.repo, entries, [], env);
}

export async function sendTransfer(
  endpoint: Endpoint,
  message: unknown,
  cargo: Payload,
  blobs: Blobs,
): Promise<TransferManifest> {
  const [papers, code] = await Promise.all([
    packMessage(endpoint, message, cargo, blobs),
    packCode(endpoint.repo, cargo),
  ]);
  const refspecs = [`${papers}:${endpoint.refs.papers}`, ...(code ? [`${code}:${endpoint.refs.code}`] : [])];
  await withRetries(endpoint.signal, () => push(endpoint, refspecs, privateObjectStore(endpoint)));
  return { papers, code };
}

/** Puts the transfer's commits and trees into the repository. */
export function receiveCode(endpoint: Endpoint, strict: boolean): Promise<void> {
  return withRetries(endpoint.signal, () => fetchRef(endpoint, endpoint.refs.code, { strict }));
}

export interface ReceivedMessage {
  readonly message: string;
  /** By the hash of their content, whatever name they came under. */
  readonly blobs: ReadonlyMap<BlobId, Buffer>;
}

/** Reads the commit that the manifest names, so moving the ref cannot change what is read. */
export async function receiveMessage(endpoint: Endpoint, { papers }: TransferManifest): Promise<ReceivedMessage> {
  const env = privateObjectStore(endpoint);
  await withRetries(endpoint.signal, () => fetchRef(endpoint, endpoint.refs.papers, { env }));
  const listing = await endpoint.repo.git(['ls-tree', '-z', '--object-only', papers], { env, accept: [128] });
  const messageName = `${papers}:${MESSAGE_FILE}`;
  const objects = await readObjects(endpoint.repo, [messageName, ...splitNul(listing)], env);
  const message = objects.get(messageName)?.content;
  if (!message) throw new InvalidTransfer(`${endpoint.refs.papers} does not lead to the message that was announced`);
  const contents = [...objects.values()].map(({ content }) => content).filter((content) => !content.equals(message));
  return { message: message.toString(), blobs: new Map(contents.map((content) => [blobIdOf(content), content])) };
}
