import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isPersonCommand } from '../../../core/schema/commands/senders.js';
import type { CommandInput } from '../../../core/schema/commands/table.js';
import { openRepo } from '../../system/git/repo.js';
import { Refused, unlessRefused } from '../../system/refused.js';
import { type Blobs, openBlobs } from '../journal/blobs.js';
import { openJournalFile } from '../journal/file.js';
import { type Author, type Ledger, openLedger } from '../journal/ledger.js';
import { withReceipt } from '../journal/receipt.js';
import { type Project, spawningRun, withBase } from '../project/project.js';
import { cacheDirFor } from '../site/cache-dir.js';
import type { Place, Site } from '../site/site.js';

export const JOURNAL_FILE = 'events.jsonl';

/** A run's folder. `events.jsonl` and `blobs/` are the record; all else in it can be made again. */
export interface Run extends Ledger {
  readonly project: Project;
  readonly dir: string;
  readonly blobs: Blobs;
}

function runAt(opener: Project, dir: string, open: (author: Author) => Ledger): Run {
  const project: Project = withBase(opener, () => ledger.state.base.commit);
  const ledger = open(project.author);
  const { submit } = ledger;
  return Object.assign(ledger, {
    project,
    dir,
    blobs: openBlobs(join(dir, 'blobs'), project.author.secrets),
    // Every command passes here, whether it comes from the CLI, MCP or the cockpit.
    async submit(command: CommandInput) {
      requireAllowed(project, ledger.state.id, command.type);
      return submit(command);
    },
  });
}

export function openRunAt(project: Project, dir: string): Run {
  return runAt(project, dir, (author) => openLedger(openJournalFile(join(dir, JOURNAL_FILE)), author));
}

/** For `execute`, which an editor's agent calls all day. Every other command checks every line. */
export function reopenRunAt(project: Project, dir: string): Run {
  const journal = openJournalFile(join(dir, JOURNAL_FILE));
  const receipt = join(cacheDirFor(project.root, project.env), 'receipts', basename(dir));
  return runAt(project, dir, (author) =>
    withReceipt(receipt, journal, (checkedBytes) => openLedger(journal, author, checkedBytes)),
  );
}

export const hasJournal = ({ dir }: Run): boolean => existsSync(join(dir, JOURNAL_FILE));

/** Submits, and throws the refusal if there is one. */
export async function submitCommand(run: Run, given: CommandInput): Promise<void> {
  unlessRefused(await run.submit(given));
}

/** Throws if the command is a person's and this process was started by an agent of the same run. */
export function requireAllowed({ env }: Project, runId: string, type: CommandInput['type']): void {
  if (!isPersonCommand(type) || spawningRun(env) !== runId) return;
  const hint =
    'if the task cannot be done as specified, end your answer with "BLOCKED: <reason>" and a person will look';
  throw new Refused('refused', `an agent of run ${runId} may not ${type} its own run`, hint);
}

/** The environment is copied, because each read of `process.env` is a native call. */
export async function placeOf({ root, env }: Project): Promise<Place> {
  return { repo: await openRepo(root), root, cacheDir: cacheDirFor(root, env), env: { ...env } };
}

export async function siteOf({ project, state, blobs }: Run): Promise<Site> {
  return { ...(await placeOf(project)), runId: state.id, blobs };
}
