import { shortId } from '../../base/text.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { cleanPass, finalTrial, isAllDone, judgeClean } from '../../state/selectors/clean-check.js';
import { allTasks } from '../../state/selectors/tasks.js';

/** The status of the clean check. `failed` lasts until the task that it reopened has landed again. */
export interface CleanStanding {
  readonly status: 'pending' | 'passed' | 'failed' | 'errored';
  readonly detail: string;
  /** The line of the journal that asked for the trial. */
  readonly trial?: number;
}

/** The task that the clean check has reopened, if it did so after this line of the journal. */
export function reopenedByCleanCheck(state: State, after = 0): Task | undefined {
  return allTasks(state).find(({ reopened }) => reopened?.check && reopened.seq > after);
}

/** `undefined` until the run has got that far, and for a run that ended before there was a clean check. */
export function cleanStanding(state: State): CleanStanding | undefined {
  const open = reopenedByCleanCheck(state);
  if (open) return { status: 'failed', detail: `${open.definition.id} is open again, as ${open.reopened?.reason}` };
  const trial = isAllDone(state) ? finalTrial(state) : undefined;
  if (!trial?.clean) return undefined;
  const tree = `tree ${shortId(trial.subject.tree)}`;
  if (cleanPass(state)) return { status: 'passed', detail: `${tree} passed in a fresh copy`, trial: trial.id };
  const judgement = judgeClean(state, trial);
  if (!('result' in judgement)) {
    return { status: 'pending', detail: `${tree} has yet to pass in a fresh copy`, trial: trial.id };
  }
  const { summary } = judgement.result;
  if (judgement.is === 'errored') return { status: 'errored', detail: summary, trial: trial.id };
  return { status: 'failed', detail: `${summary}; the landing that broke it is not yet found`, trial: trial.id };
}
