import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { sharingCpu } from '../shared/examiner-calls.js';
import { alembic, type Bench, runFolder } from '../shared/run.js';
import { type Line, readLines, type Verdict, verdictOf } from '../shared/verdict.js';
import { createWorkspace } from '../shared/workspace.js';
import type { History } from './commits.js';
import { faultOfInit, prepareProject, taskOf } from './project.js';

export interface InitRow {
  readonly repository: string;
  readonly works: boolean;
  readonly fault?: string;
}

export interface CommitRow extends Verdict {
  readonly repository: string;
  readonly commit: string;
  /** The rules of the doubts that the examiner was asked about. */
  readonly doubts: readonly string[];
  readonly folder: string;
}

export type Row = InitRow | CommitRow;

/** Replays commits as one chain of tasks, up to the first that does not land. Returns how many it got through. */
async function replayChain(
  bench: Bench,
  history: History,
  scoresInit: boolean,
  addRow: (row: Row) => void,
): Promise<number> {
  const repository = history.name;
  const workspace = createWorkspace();
  const ended = await sharingCpu(bench.cpu, workspace.root, async () => {
    await prepareProject(bench, workspace, history);
    if (scoresInit) {
      const fault = await faultOfInit(bench, workspace);
      addRow({ repository, works: fault === undefined, fault });
    }
    return alembic(bench, workspace, ['run', 'alembic.dag.yaml', '--yes', '--concurrency', '1']);
  });
  rmSync(join(workspace.root, 'cache'), { recursive: true, force: true });

  const folder = runFolder(workspace);
  const lines = readLines(folder);
  const isOf = (task: string, type: string) => (line: Line) => line.type === type && line.data.task === task;
  const tried = history.commits.filter(
    (commit, index) => index === 0 || lines.some(isOf(taskOf(commit), 'attempt.started')),
  );
  // A failed clean check is held against the task that it reopens, and not against the last.
  const hasEnded = ended.exitCode === 0 || lines.some(({ type }) => type === 'task.reopened');
  for (const commit of tried) {
    const task = taskOf(commit);
    const own = lines.filter(({ data }) => (data.task ?? task) === task);
    const verdict = verdictOf(own, hasEnded || commit !== tried.at(-1), ended.all);
    const doubts = own.findLast(isOf(task, 'examination.started'))?.data.doubts?.map(({ rule }) => rule) ?? [];
    addRow({ repository, commit: commit.hash, ...verdict, doubts, folder });
  }
  return tried.length;
}

/** After a commit that does not land, the rest begin again from it, with a new `init`. */
export async function replay(
  bench: Bench,
  history: History,
  scoresInit: boolean,
  addRow: (row: Row) => void,
): Promise<void> {
  for (let done = 0; done < history.commits.length; ) {
    const rest = { ...history, commits: history.commits.slice(done) };
    done += await replayChain(bench, rest, scoresInit && done === 0, addRow);
  }
}
