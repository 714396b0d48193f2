import { existsSync } from 'node:fs';
import { constants, cp } from 'node:fs/promises';
import { join } from 'node:path';
import { shortId } from '../../../core/base/text.js';
import { runRef } from '../../../core/lifecycle/landing/commit.js';
import { blobsNamedIn, commitsNamedIn } from '../../../core/reports/audit/references.js';
import type { Budget } from '../../../core/schema/values/settings.js';
import type { State } from '../../../core/state/model/state.js';
import type { JournalBytes } from '../../store/journal/file.js';
import { prepareBatch } from '../../store/journal/ledger.js';
import { damaged, type Line } from '../../store/journal/line.js';
import { newCursor, readLines } from '../../store/journal/read.js';
import type { Project } from '../../store/project/project.js';
import { JOURNAL_FILE, type Run, requireAllowed } from '../../store/runs/run.js';
import { newRunId, resolveRunId, runDirOf, saveRun, withJournal } from '../../store/runs/store.js';
import { pinsOf } from '../../system/git/commits.js';
import { presentObjects } from '../../system/git/objects.js';
import { openRepo, type Repo } from '../../system/git/repo.js';
import { Refused, unlessRefused } from '../../system/refused.js';
import { blobFaults } from './blobs.js';
import { stateOf } from './record.js';

export interface ForkRequest {
  /** Absent: the journal's end. */
  readonly at?: number;
  readonly agent?: string;
  readonly budget?: Budget;
}

/** Reads to the end of the batch that holds `at`, since a batch is never split. Damage after that is not seen. */
function readPrefix(journal: JournalBytes, at: number | undefined): { entries: Line[]; bytes: Buffer } {
  const cursor = newCursor();
  const entries: Line[] = [];
  for (const line of readLines(journal, cursor)) {
    entries.push(line);
    if (at !== undefined && line.seq >= at && line.more === 0) break;
  }
  if (entries.length === 0) throw damaged(journal.name, 1, 'it has no whole first batch');
  if (at !== undefined && entries.length < at) {
    const message = `the journal ends at seq ${entries.length}, before ${at}`;
    throw new Refused('bad-input', message, '`alembic log` lists its events');
  }
  return { entries, bytes: journal.read(0, cursor.offset) };
}

/** The fork gets its own branch and refs, so that it survives a `clean` of its parent. */
async function createRefs(repo: Repo, fork: Pick<State, 'id' | 'kind' | 'head'>, named: string[]): Promise<void> {
  const present = await presentObjects(repo, named);
  if (!present.has(fork.head.commit)) {
    const message = `commit ${shortId(fork.head.commit)}, where the fork would begin, is not in this repository`;
    throw new Refused('bad-input', message, "fetch the run's branch, or fork at an earlier seq");
  }
  const pins = [...present].map((commit) => `create ${pinsOf(fork.id)}/inherited-${shortId(commit)} ${commit}\n`);
  await repo.git(['update-ref', '--stdin'], { input: `create ${runRef(fork)} ${fork.head.commit}\n${pins.join('')}` });
}

/** A new run whose journal begins with its parent's own lines, byte for byte. No effect is run. */
export async function forkRun(project: Project, given: string | undefined, request: ForkRequest): Promise<Run> {
  const parentId = resolveRunId(project.root, given);
  requireAllowed(project, parentId, 'fork');
  const name = join(runDirOf(project.root, parentId), JOURNAL_FILE);
  const blobsDir = join(runDirOf(project.root, parentId), 'blobs');
  const { entries, bytes } = withJournal(name, (journal) => readPrefix(journal, request.at));
  const [fault] = await blobFaults(blobsDir, blobsNamedIn(entries));
  if (fault) throw damaged(name, fault.line, fault.message);

  const parent = stateOf({ name, entries });
  const id = newRunId(project.author.now());
  const data = {
    id,
    options: { ...parent.options, agent: request.agent ?? parent.options.agent },
    budget: request.budget,
  };
  const batch = unlessRefused(prepareBatch(parent, { type: 'fork', data }, project.author));
  await createRefs(await openRepo(project.root), { ...parent, id }, commitsNamedIn(entries));
  return saveRun(project, id, Buffer.concat([bytes, Buffer.from(batch.text)]), async (blobs) => {
    if (existsSync(blobsDir)) await cp(blobsDir, blobs.path(''), { recursive: true, mode: constants.COPYFILE_FICLONE });
  });
}
