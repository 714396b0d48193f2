import type { CheckResult } from '../../schema/values/check-result.js';
import { checkName } from '../../schema/values/gates.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';
import type { Trial } from '../model/trial.js';
import { trialAt } from './trials.js';

export interface CheckReport extends CheckResult {
  readonly check: string;
  readonly tree: string;
  /** Of the event that holds the result. */
  readonly seq: number;
  readonly durationMs: number;
}

/** The checks that have a result, in order. */
export function checkReports(trial: Trial): CheckReport[] {
  return trial.checks.flatMap(({ definition }, place) => {
    const evidence = trial.evidence[place];
    return evidence
      ? [
          {
            check: checkName(definition),
            tree: trial.subject.tree,
            ...evidence.result,
            seq: evidence.seq,
            durationMs: evidence.durationMs,
          },
        ]
      : [];
  });
}

/** The trial that the task's last verdict rests on. */
export function lastTrialOf(state: State, task: Task): Trial | undefined {
  const id = task.landed?.trial ?? task.verdict?.trial;
  return id === undefined ? undefined : trialAt(state, id);
}

export function lastChecksOf(state: State, task: Task): CheckReport[] {
  const trial = lastTrialOf(state, task);
  return trial ? checkReports(trial) : [];
}
