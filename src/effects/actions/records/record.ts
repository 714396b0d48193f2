import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { invariant } from '../../../core/base/refusal.js';
import { commitsNamedIn } from '../../../core/reports/audit/references.js';
import type { EventData } from '../../../core/schema/events/table.js';
import type { State } from '../../../core/state/model/state.js';
import { bytesInMemory } from '../../store/journal/file.js';
import { damaged, type Line } from '../../store/journal/line.js';
import { foldChecked, newCursor, readLines } from '../../store/journal/read.js';
import type { Project } from '../../store/project/project.js';
import { JOURNAL_FILE } from '../../store/runs/run.js';
import { withTempFolder } from '../../system/files.js';
import { presentObjects } from '../../system/git/objects.js';
import { openRepo, type Repo } from '../../system/git/repo.js';
import { Refused } from '../../system/refused.js';
import { PACK_FILE } from './format.js';
import { locate, type Source } from './locate.js';

/** A read-only snapshot of a run. Only its hash chain has been checked. */
export interface RunRecord extends Source {
  /** The journal's name, for messages. */
  readonly name: string;
  readonly start: EventData<'run.started'>;
  readonly entries: readonly Line[];
  /** The bytes of those entries, plus any partial batch after them (being written, or left by a crash). */
  readonly journal: Buffer;
  readonly tail: Buffer;
  /** A lone journal file has neither blobs nor a repository. */
  readonly blobsDir?: string;
  repo(): Promise<Repo | undefined>;
}

function readJournal(path: string, name: string): Pick<RunRecord, 'name' | 'start' | 'entries' | 'journal' | 'tail'> {
  const bytes = readFileSync(path);
  const cursor = newCursor();
  const entries = [...readLines(bytesInMemory(name, bytes), cursor)];
  const [first] = entries;
  if (first?.type !== 'run.started') throw damaged(name, 1, 'it has no whole first batch that starts a run');
  const { offset } = cursor;
  return { name, start: first.data, entries, journal: bytes.subarray(0, offset), tail: bytes.subarray(offset) };
}

async function repoWith({ root }: Project, commit: string): Promise<Repo | undefined> {
  const repo = await openRepo(root).catch((error: unknown) => {
    if (error instanceof Refused) return undefined;
    throw error;
  });
  return repo && (await presentObjects(repo, [commit])).size > 0 ? repo : undefined;
}

function openInPlace(project: Project, source: Source): RunRecord {
  const read = readJournal(source.path, source.path);
  const blobsDir = join(dirname(source.path), 'blobs');
  if (source.kind === 'run') return { ...source, ...read, blobsDir, repo: () => openRepo(project.root) };
  const repo = (): Promise<Repo | undefined> => repoWith(project, read.start.base.commit);
  return { ...source, ...read, blobsDir: existsSync(blobsDir) ? blobsDir : undefined, repo };
}

async function openBundle(source: Source, folder: string): Promise<RunRecord> {
  const [{ unpackBundle }, { unpackInto }] = await Promise.all([import('./unpack.js'), import('./git-pack.js')]);
  await unpackBundle(source.path, folder);
  const read = readJournal(join(folder, JOURNAL_FILE), `${source.path}/${JOURNAL_FILE}`);
  const packed = { name: source.path, path: join(folder, PACK_FILE), prefix: read.start.prefix };
  let repo: Promise<Repo> | undefined;
  return {
    ...source,
    ...read,
    blobsDir: join(folder, 'blobs'),
    repo() {
      repo ??= unpackInto(join(folder, 'repo'), { ...packed, commits: commitsNamedIn(read.entries) });
      return repo;
    },
  };
}

/** From a run id, a run's folder, a journal file or a bundle, which is unpacked for as long as `use` runs. */
export async function withRecord<T>(
  project: Project,
  given: string | undefined,
  use: (record: RunRecord) => T | Promise<T>,
): Promise<T> {
  const source = locate(project, given);
  if (source.kind !== 'bundle') return use(openInPlace(project, source));
  return withTempFolder(async (folder) => use(await openBundle(source, folder)));
}

export function stateOf({ name, entries }: Pick<RunRecord, 'name' | 'entries'>): State {
  return invariant(foldChecked(name, entries), 'a record has a first line');
}

export async function requireRepo(record: RunRecord): Promise<Repo> {
  const repo = await record.repo();
  if (repo) return repo;
  const hint = 'use it in the repository where the run was made, or ask for a bundle from `alembic export`';
  throw new Refused('bad-input', `the commits of ${record.name} are not available`, hint);
}
