import { statSync } from 'node:fs';
import { join } from 'node:path';
import { disclosuresIn, isCaveat } from '../../../core/reports/summary/caveats.js';
import { nextSteps } from '../../../core/reports/views/next-steps.js';
import { runReport } from '../../../core/reports/views/report.js';
import { isDriven } from '../../../effects/runtime/driver/liveness.js';
import type { Project } from '../../../effects/store/project/project.js';
import { JOURNAL_FILE, openRunAt, type Run } from '../../../effects/store/runs/run.js';
import { listRunIds, runDirOf } from '../../../effects/store/runs/store.js';
import { readEntries } from '../../../effects/store/runs/summary.js';
import { haltFrom } from '../../../effects/system/refused.js';
import { isAbandoned } from '../abandoned.js';
import type { RunCard } from '../api.js';

interface Known {
  /** Changes whenever the journal does. */
  readonly stamp: string;
  readonly card: RunCard;
  /** Kept open while the run is driven, so that only its new lines are folded. */
  readonly run?: Run;
}

function cardOf(id: string, { state, dir }: Run, driven: boolean): RunCard {
  const report = runReport(state);
  const { title, status, startedAt } = report.run;
  const approvals = status === 'CANCELLED' ? 0 : report.approvals.length;
  const next = nextSteps(state, report, driven);
  const caveats = status === 'DONE' ? disclosuresIn(readEntries(dir)).filter(isCaveat).length : undefined;
  const stopped = isAbandoned(state, driven);
  return { id, title, status, startedAt, counts: state.counts, approvals, caveats, stopped, seq: state.last.seq, next };
}

function update(project: Project, id: string, known: Known | undefined): Known {
  const dir = runDirOf(project.root, id);
  const stats = statSync(join(dir, JOURNAL_FILE), { throwIfNoEntry: false });
  const stamp = `${stats?.size} ${stats?.mtimeMs}`;
  if (known?.stamp === stamp && !known.run) return known;
  let run = known?.run;
  try {
    run ??= openRunAt(project, dir);
    run.refresh();
    const driven = isDriven(dir);
    const card = cardOf(id, run, driven);
    if (driven) return { stamp, card, run };
    run.close();
    return { stamp, card };
  } catch (error) {
    run?.close();
    return { stamp, card: { id, title: haltFrom(error).message, status: 'UNREADABLE', approvals: 0, next: [] } };
  }
}

/** Lists the runs, newest first. It is asked every few seconds, so it reads only the journals that have changed. */
export function runLister(project: Project): () => RunCard[] {
  let known = new Map<string, Known>();
  return () => {
    const before = known;
    known = new Map(listRunIds(project.root).map((id) => [id, update(project, id, before.get(id))]));
    for (const [id, { run }] of before) if (!known.has(id)) run?.close();
    return [...known.values()].map(({ card }) => card).reverse();
  };
}
