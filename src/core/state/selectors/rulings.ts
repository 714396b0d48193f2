import type { Finding } from '../../schema/values/check-result.js';
import type { DoubtRuling } from '../../schema/values/examination.js';
import { workOf } from '../model/attempt.js';
import type { Examination } from '../model/examination.js';
import { resultOfExamination } from '../model/examination.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';
import { allTasks } from './tasks.js';
/** The rule of the finding by which a person lets work through that the examiner did not accept. */
export const NOT_ACCEPTED = 'not-accepted';

/** The task's latest examination, if it is of the work that its current attempt submitted. */
export function examinationOfWork({ attempt, examination }: Task): Examination | undefined {
  return attempt && examination?.tree === workOf(attempt).tree ? examination : undefined;
}

/** A ruling counts only as part of an acceptance. */
export function justifiedIn(examination: Examination | undefined): DoubtRuling[] {
  const result = resultOfExamination(examination);
  return result?.outcome === 'accepted' ? result.rulings : [];
}

/** A waiver is for the work that the person saw. */
export function waivedFor({ attempt, waiver }: Task): Finding[] {
  return attempt && waiver?.tree === workOf(attempt).tree ? waiver.findings : [];
}

/** The findings on the task's current work that have been waived or ruled justified. */
export function settledFor(task: Task): Finding[] {
  return [...waivedFor(task), ...justifiedIn(examinationOfWork(task)).map(({ doubt }) => doubt)];
}

/** The findings that were waived or ruled justified anywhere in the run. */
export function settledInRun(state: State): Finding[] {
  return allTasks(state).flatMap(({ waiver, landed }) => [
    ...(waiver?.findings ?? []),
    ...justifiedIn(landed?.examination).map(({ doubt }) => doubt),
  ]);
}
