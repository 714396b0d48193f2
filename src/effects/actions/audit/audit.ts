import { invariant } from '../../../core/base/refusal.js';
import { plural } from '../../../core/base/text.js';
import { auditAnchor } from '../../../core/reports/audit/anchor.js';
import type { Disclosure } from '../../../core/reports/audit/disclosures.js';
import { auditHistory, type History } from '../../../core/reports/audit/history.js';
import { commitFaults } from '../../../core/reports/audit/landings.js';
import { blobsNamedIn } from '../../../core/reports/audit/references.js';
import type { Fault } from '../../../core/reports/audit/rules/rule.js';
import { type RunReport, runReport } from '../../../core/reports/views/report.js';
import { blobFaults } from '../records/blobs.js';
import { readCommits } from '../records/objects.js';
import type { RunRecord } from '../records/record.js';
import { auditBranch } from './branch.js';

/** What `audit --json` prints. */
export interface Audit extends Pick<RunReport, 'run' | 'head' | 'tasks'> {
  readonly ok: boolean;
  /** How many of each were checked, or `null` if they were not available. `anchor` is the line that `--head` names. */
  readonly checked: { events: number; blobs: number | null; commits: number | null; anchor: number | null };
  readonly faults: readonly Fault[];
  readonly disclosures: readonly Disclosure[];
  /** What this audit could not verify. */
  readonly caveats: readonly string[];
}

interface Part {
  readonly count?: number;
  readonly faults?: readonly Fault[];
  readonly fault?: Fault;
  readonly caveat?: string;
}

function auditTail({ kind, tail, entries }: RunRecord): Part {
  if (tail.length === 0) return {};
  // A crash leaves a partial batch. A complete batch whose final newline is another byte was edited.
  const endsBatch = /,"more":0,"hash":"[0-9a-f]{64}"\}[^\n]$/.test(tail.subarray(-128).toString('latin1'));
  if (kind !== 'bundle' && !endsBatch) {
    return { caveat: `a half-written batch of ${plural(tail.length, 'byte')} at the end is not part of the run` };
  }
  const line = entries.length + tail.toString('latin1').split('\n').length;
  return { fault: { line, rule: 'chain', message: 'the journal does not end in a whole batch' } };
}

async function auditBlobs({ blobsDir, entries }: RunRecord): Promise<Part> {
  if (blobsDir === undefined) return { caveat: 'the blobs were not checked, as there is no blobs/ beside the journal' };
  const named = blobsNamedIn(entries);
  return { count: named.size, faults: await blobFaults(blobsDir, named) };
}

async function auditCommits(record: RunRecord, { state, landings }: History): Promise<Part> {
  const repo = await record.repo();
  if (!repo) return { caveat: 'the landed commits were not checked, as they are not in a repository here' };
  const { base } = record.start;
  const landed = landings.filter(({ trailers }) => trailers).map(({ rev }) => rev.commit);
  const faults = commitFaults(base, landings, await readCommits(repo, [base.commit, ...landed]));
  const branch = record.kind === 'run' && state ? await auditBranch(repo, state, record.path) : {};
  return { count: landed.length, faults, ...branch };
}

/** Runs no code of the repository and writes nothing. */
export async function auditRecord(record: RunRecord, headHash?: string): Promise<Audit> {
  const history = auditHistory(record.entries);
  const anchor = headHash === undefined ? {} : auditAnchor(record.entries, headHash);
  const [blobs, commits] = [await auditBlobs(record), await auditCommits(record, history)];
  const parts: Part[] = [history, auditTail(record), anchor, blobs, commits];
  const faults = parts.flatMap((part) => [...(part.faults ?? []), ...(part.fault ? [part.fault] : [])]);
  const { run, head, tasks } = runReport(invariant(history.state, 'a record starts a run'));
  return {
    ok: faults.length === 0,
    run,
    head,
    tasks,
    checked: {
      events: record.entries.length,
      blobs: blobs.count ?? null,
      commits: commits.count ?? null,
      anchor: anchor.line ?? null,
    },
    faults: faults.sort((one, other) => one.line - other.line),
    disclosures: history.disclosures,
    caveats: parts.flatMap(({ caveat }) => caveat ?? []),
  };
}
