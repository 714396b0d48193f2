import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { didYouMean } from '../../../core/base/spelling.js';
import { landingsIn } from '../../../core/reports/audit/landings.js';
import { taskReport } from '../../../core/reports/views/report.js';
import { landingsAt, tasksThatTried, whyFile } from '../../../core/reports/why/file.js';
import { whyTask } from '../../../core/reports/why/task.js';
import { whyUnit } from '../../../core/reports/why/unit.js';
import type { State } from '../../../core/state/model/state.js';
import type { Task } from '../../../core/state/model/task.js';
import { checkReports, lastChecksOf } from '../../../core/state/selectors/evidence.js';
import { standings } from '../../../core/state/selectors/standing.js';
import { allTasks, findTask } from '../../../core/state/selectors/tasks.js';
import type { Project } from '../../store/project/project.js';
import { listRunIds } from '../../store/runs/store.js';
import { touchesOf } from '../../system/git/touches.js';
import { Refused } from '../../system/refused.js';
import { type RunRecord, requireRepo, stateOf, withRecord } from './record.js';

/** What `why --json` prints: these, and `task` with `checks`, or `file` with `changes`. */
export interface Explanation {
  readonly run: { readonly id: string } | null;
  readonly lines: readonly string[];
  readonly [fact: string]: unknown;
}

function explainTask(state: State, task: Task): Explanation {
  const standing = standings(state).find((one) => one.task === task);
  const checks = lastChecksOf(state, task);
  return { run: { id: state.id }, task: standing && taskReport(standing), checks, lines: whyTask(state, task) };
}

async function explainFile(record: RunRecord, state: State, file: string): Promise<Explanation | undefined> {
  const landings = landingsIn(record.entries);
  const found = landingsAt(file, landings, await touchesOf(await requireRepo(record), landings));
  const tried = tasksThatTried(file, record.entries);
  if (found.length + tried.length === 0) return undefined;
  const changes = found.map(({ landing: { task, attempt, rev, line, unverified, trial }, touches }) => ({
    task,
    attempt,
    ...rev,
    seq: line,
    unverified,
    files: touches,
    checks: checkReports(trial),
  }));
  return { run: { id: state.id }, file, changes, lines: whyFile(file, found, tried) };
}

interface Question {
  readonly subject: string;
  /** The subject as a path in the project. */
  readonly file: string;
  /** Collects the ids of the tasks that were searched, for a hint. */
  readonly taskIds: Set<string>;
}

async function explainIn(record: RunRecord, { subject, file, taskIds }: Question): Promise<Explanation | undefined> {
  const state = stateOf(record);
  const task = findTask(state, subject.normalize());
  if (task) return explainTask(state, task);
  for (const { definition } of allTasks(state)) taskIds.add(definition.id);
  const lines = whyUnit(state, subject.normalize());
  return lines ? { run: { id: state.id }, lines } : explainFile(record, state, file);
}

/** With no run named, the answer comes from the newest one that knows of the task or the file. */
export async function explain(
  project: Project,
  subject: string,
  given: string | undefined,
  warn: (text: string) => void,
): Promise<Explanation> {
  const path = resolve(project.cwd, subject);
  const question = { subject, file: relative(project.root, path) || '.', taskIds: new Set<string>() };
  const [first = given, ...older] = given === undefined ? listRunIds(project.root).reverse() : [];
  const ask = (id?: string): Promise<Explanation | undefined> =>
    withRecord(project, id, (record) => explainIn(record, question));
  let explanation = await ask(first);
  for (const id of older) {
    explanation ??= await ask(id).catch((error: unknown) => {
      if (!(error instanceof Refused)) throw error;
      return void warn(`run ${id} was passed over: ${error.message}`);
    });
  }
  if (explanation) return explanation;
  const { file, taskIds } = question;
  if (existsSync(path)) return { run: null, file, changes: [], lines: whyFile(file, [], []) };
  const hint = didYouMean(subject, taskIds, '`alembic status` lists the tasks');
  throw new Refused('bad-input', `"${subject}" is neither a task nor a file`, hint);
}
