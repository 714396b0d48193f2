import { runReport } from '../../../core/reports/views/report.js';
import type { RunStatus } from '../../../core/state/selectors/run-status.js';
import { Refused } from '../../system/refused.js';
import { listRunIds, readRun } from './store.js';

export interface RunSummary {
  readonly id: string;
  readonly status: RunStatus | 'UNREADABLE';
  readonly title: string;
  readonly kind?: string;
  readonly branch?: string;
  readonly startedAt?: string;
  readonly done: number;
  readonly total: number;
}

/** Newest first. One damaged journal does not hide the others. */
export function listRuns(root: string): RunSummary[] {
  return listRunIds(root)
    .reverse()
    .map((id) => {
      try {
        const { run, tasks } = runReport(readRun(root, id));
        const done = tasks.filter((task) => task.status === 'DONE').length;
        return {
          id,
          status: run.status,
          title: run.title,
          kind: run.kind,
          branch: run.branch,
          startedAt: run.startedAt,
          done,
          total: tasks.length,
        };
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        return { id, status: 'UNREADABLE', title: error.message, done: 0, total: 0 };
      }
    });
}
