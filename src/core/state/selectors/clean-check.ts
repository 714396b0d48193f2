import type { CheckDefinition } from '../../schema/values/check-definition.js';
import { checkName, lintChecks } from '../../schema/values/gates.js';
import { findPending } from '../model/effect.js';
import type { State } from '../model/state.js';
import type { Task } from '../model/task.js';
import type { Trial } from '../model/trial.js';
import type { GateCheck } from './base-check.js';
import { allowingKnown, baseTrial, excusesKnownFailures } from './base-check.js';
import { settledInRun } from './rulings.js';
import { openMergeOf } from './sync.js';
import { allTasks, findTask, taskCount } from './tasks.js';
import { currentTrial, type Judgement, judgeTrial, runTrial, trialAt } from './trials.js';
import { isVerified } from './verification.js';

/** The name of the run's own trial of its final tree. */
export const CLEAN_CHECK = 'clean-check';
/** What stood in its place in format 1: the build and the proofs, in a warm worktree. */
export const FINAL_PROOFS = 'final-proofs';

export const isAllDone = (state: State): boolean => state.counts.DONE === taskCount(state);

export function proofsOf(tasks: readonly Task[]): CheckDefinition[] {
  const commands = new Set(tasks.flatMap(({ definition }) => definition.proof ?? []));
  return [...commands].map((command) => ({ kind: 'proof', command }));
}

export function namedTests(tasks: readonly Task[]): string[] {
  return [...new Set(tasks.flatMap(({ definition }) => definition.tests ?? []))];
}

const nameOf = (check: CheckDefinition): string =>
  check.kind === 'proof' ? `proof ${check.command}` : checkName(check);

/** Equal gates, or equal proofs. How the tests are read does not count. */
export function isSameCheck(a: CheckDefinition, b: CheckDefinition): boolean {
  return nameOf(a) === nameOf(b);
}

/** Every task is DONE by now, so no task's test is excused. Known failures are, if the last landing's were. */
export function finalChecks(state: State): CheckDefinition[] {
  const isPerTest = isVerified(state, state.options.overrides);
  const own = namedTests(allTasks(state));
  const perTest = isPerTest || own.length > 0 ? { base: state.head.tree, excuse: [], own } : undefined;
  const gates: GateCheck[] = [{ kind: 'build' }, { kind: 'test', perTest }, ...lintChecks(state.scope.toolchain)];
  const { lastLanding } = state;
  const settled = [
    lastLanding && trialAt(state, lastLanding.trial),
    excusesKnownFailures(state) ? baseTrial(state) : undefined,
  ];
  return [...allowingKnown(state, gates, settled), ...proofsOf(allTasks(state))];
}

export function judgeClean(state: State, trial: Trial): Judgement {
  return judgeTrial(trial, settledInRun(state));
}

function passesFinalChecks(state: State, trial: Trial): boolean {
  if (!trial.clean || trial.subject.tree !== state.head.tree || judgeClean(state, trial).is !== 'passed') return false;
  const mayExcuse = (check: CheckDefinition): boolean => check.kind === 'test' && !!check.perTest?.excuse.length;
  const names = new Set(trial.checks.flatMap(({ definition }) => (mayExcuse(definition) ? [] : nameOf(definition))));
  return finalChecks(state).every((check) => names.has(nameOf(check)));
}

/** The clean trial in which the head passed all the final checks: the run's own, or that of its last landing. */
export function cleanPass(state: State): Trial | undefined {
  const trials = [runTrial(state, CLEAN_CHECK), currentTrial(state, state.lastLanding?.trial)];
  return trials.find((trial) => trial && passesFinalChecks(state, trial));
}

/** The trial of this id, if it was asked for since the work last changed, and was not withdrawn. */
export function liveTrial(state: State, id: number | undefined): Trial | undefined {
  const trial = currentTrial(state, id);
  if (!trial || trial.id < (state.lastLanding?.seq ?? 0)) return undefined;
  return trial.finished || findPending(state, trial.id) ? trial : undefined;
}

/** What a reader is shown as the check of the final tree. */
export function finalTrial(state: State): Trial | undefined {
  return cleanPass(state) ?? liveTrial(state, runTrial(state, CLEAN_CHECK)?.id) ?? runTrial(state, FINAL_PROOFS);
}

/** A merge, or a task that the clean check reopened, may start from a broken tree. This one is taken to be sound. */
export function originFor(state: State, task: string | undefined): string | undefined {
  const found = task === undefined ? undefined : findTask(state, task);
  if (found && openMergeOf(state, found)) return state.head.tree;
  return found?.reopened?.check ? state.base.tree : undefined;
}
