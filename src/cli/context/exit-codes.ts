import type { RefusalCode } from '../../core/base/refusal.js';
import type { State } from '../../core/state/model/state.js';
import type { Task } from '../../core/state/model/task.js';
import { runStatus } from '../../core/state/selectors/run-status.js';
import { allTasks } from '../../core/state/selectors/tasks.js';

export const EXIT = { ok: 0, failed: 1, usage: 2, waiting: 7, damaged: 8, interrupted: 130 } as const;

export const EXIT_BY_REFUSAL: Readonly<Record<RefusalCode, number>> = {
  environment: EXIT.failed,
  'bad-input': EXIT.usage,
  refused: EXIT.usage,
  stale: EXIT.usage,
  'mutation-tool-missing': 3,
  'baseline-missing': 4,
  'formal-tool-missing': 5,
  'journal-damaged': EXIT.damaged,
};

const lacksRedTest = (task: Task): boolean => task.verdict?.failure?.cause === 'baseline-missing';

/** After an attempt in the user's checkout. */
export function exitOfAttempt(task: Task): number {
  if (task.voided) return EXIT_BY_REFUSAL[task.voided.code];
  if (task.status === 'DONE') return EXIT.ok;
  if (task.status === 'PARKED') return EXIT.waiting;
  return lacksRedTest(task) ? EXIT_BY_REFUSAL['baseline-missing'] : EXIT.failed;
}

/** After an unattended run has gone as far as it can. */
export function exitOfRun(state: State): number {
  const status = runStatus(state);
  if (status === 'DONE') return EXIT.ok;
  if (status === 'HALTED' && state.halt) return EXIT_BY_REFUSAL[state.halt.code];
  const stuck = allTasks(state).filter((task) => task.status === 'PARKED' || task.status === 'FAILED');
  if (status !== 'CANCELLED' && stuck.length > 0 && stuck.every(lacksRedTest))
    return EXIT_BY_REFUSAL['baseline-missing'];
  return status === 'WAITING' ? EXIT.waiting : EXIT.failed;
}
