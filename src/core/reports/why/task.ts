import { listSome, oneLine, plural, shortId } from '../../base/text.js';
import { trieValues } from '../../base/trie.js';
import { needsPerson } from '../../schema/values/check-result.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { checkReports } from '../../state/selectors/evidence.js';
import { justifiedIn } from '../../state/selectors/rulings.js';
import { trialAt } from '../../state/selectors/trials.js';
import { examinationLines } from '../views/examination.js';
import { stepForTask } from '../views/next-steps.js';
import { evidenceLines, failureLines, UNVERIFIED } from './evidence.js';
import { failedAncestors, runObstacle, whyPending, whyRunning } from './waiting.js';

function approvalLines(state: State, { definition }: Task): string[] {
  return trieValues(state.approvalLog).flatMap((record) => {
    if (record.type !== 'granted' || record.task !== definition.id) return [];
    const act = record.kind === 'finding' ? 'waived a finding' : `approved it (${record.kind})`;
    return [`${record.by} ${act} at line ${record.seq}${record.reason ? `: ${oneLine(record.reason)}` : '.'}`];
  });
}

function reopeningLines({ reopenings = [] }: Task): string[] {
  return reopenings.map(
    ({ seq, reason }) => `It had been DONE, and was reopened at line ${seq}: ${oneLine(reason, 400)}.`,
  );
}

function whyDone(state: State, task: Task): string[] {
  const { id } = task.definition;
  const { landed, unverified, failures } = task;
  if (!landed) return [`${id} is DONE without evidence.`, UNVERIFIED.imported];
  const commit = shortId(landed.rev.commit);
  const ending = landed.rev.commit === landed.base.commit ? `changed nothing at ${commit}` : `landed as ${commit}`;
  const checks = listSome([...new Set(failures.map(({ check }) => check))]);
  const hadDoubts = checkReports(trialAt(state, landed.trial)).some(needsPerson);
  const how = hadDoubts || unverified ? 'was accepted with caveats' : 'passed its checks';
  return [
    `${id} is DONE because attempt ${task.attempts} ${how}, and ${ending} (line ${landed.seq}).`,
    ...(unverified ? [UNVERIFIED[unverified]] : []),
    ...evidenceLines(trialAt(state, landed.trial), justifiedIn(landed.examination)),
    ...examinationLines(task),
    ...(task.verdict?.notes ?? []).map((note) => `Note: ${oneLine(note)}.`),
    ...(failures.length > 0 ? [`Before that, ${plural(failures.length, 'attempt')} failed, at ${checks}.`] : []),
  ];
}

function whySkipped({ definition: { id } }: Task, failed: readonly Task[]): string[] {
  const names = failed.map(({ definition }) => definition.id);
  return [
    `${id} is SKIPPED because it depends on ${listSome(names)}, which FAILED.`,
    ...failed.map(({ definition, error }) => `  ${definition.id}: ${oneLine(error ?? 'no reason was given')}`),
  ];
}

function causeOf(state: State, task: Task): string {
  if (task.status === 'PENDING') return whyPending(state, task);
  if (task.status === 'PARKED') return `it waits for a person: ${oneLine(task.approval?.reason ?? '', 400)}`;
  if (task.status === 'RUNNING') return [whyRunning(state, task), runObstacle(state) ?? []].flat().join(', but ');
  const error = oneLine(task.error ?? 'no reason was given', 400);
  if (task.approval) return `it was ${error}`;
  const { verdict } = task;
  if (!verdict?.failure || verdict.failure.summary !== task.error) return `it was reported as failed: ${error}`;
  return `its last attempt failed, and the verdict was ${verdict.action} (${oneLine(verdict.reason)})`;
}

/** Why a task is in its state. The first sentence is the answer, and the others are the details. */
export function whyTask(state: State, task: Task): string[] {
  if (task.status === 'DONE') return [...whyDone(state, task), ...reopeningLines(task), ...approvalLines(state, task)];
  const failed = task.status === 'PENDING' ? failedAncestors(state, task) : [];
  if (failed.length > 0)
    return [...whySkipped(task, failed), `next: alembic why ${failed[0]?.definition.id} ${state.id}`];
  const { verdict, voided } = task;
  const next = stepForTask(state, task);
  return [
    `${task.definition.id} is ${task.status} because ${causeOf(state, task)}`.replace(/(?<![.?!])$/, '.'),
    ...reopeningLines(task),
    ...(voided ? [`Its last attempt was void, and does not count: ${oneLine(voided.message)}`] : []),
    ...(verdict?.failure ? failureLines(verdict.attempt, verdict.failure) : []),
    ...examinationLines(task),
    ...approvalLines(state, task),
    ...(next ? [`next: ${next}`] : []),
  ];
}
