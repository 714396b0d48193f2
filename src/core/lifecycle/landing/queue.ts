import type { Rev } from '../../base/primitives.js';
import { routeOf } from '../../schema/values/route.js';
import { effectOfPhase, workOf } from '../../state/model/attempt.js';
import { findPending } from '../../state/model/effect.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import type { Trial } from '../../state/model/trial.js';
import { excusesKnownFailures } from '../../state/selectors/base-check.js';
import { queueHeldFor } from '../../state/selectors/race.js';
import { openMergeOf } from '../../state/selectors/sync.js';
import { attemptOf, taskAt } from '../../state/selectors/tasks.js';
import { currentTrial, judgeTrial, knownFailuresOf } from '../../state/selectors/trials.js';
import { checkConcurrency, checkSlots } from '../../state/selectors/turns.js';
import { restartAfterRace } from '../attempts/start.js';
import type { Decision } from '../decision.js';
import { withdraw } from '../pending/withdraw.js';
import { openTrial } from '../trials/trials.js';
import { conclude, examine, willLand } from './conclude.js';
import { landingTrial } from './landing-trial.js';
import { returnConflicts } from './race.js';

/**
 * How far down the queue entries are checked at once. It halves with each further failure in a row, as the work behind
 * a failure is wasted.
 */
function windowOf(state: State): number {
  return Math.max(1, Math.floor(checkConcurrency(state) / 2 ** Math.max(0, state.failuresSinceLanding - 1)));
}

/**
 * Each entry is checked on top of those ahead of it, in the hope that they land. Only the first gets a verdict: its
 * tree is then exactly what the branch would become, and a failure is then its own.
 */
export function advanceQueue(decision: Decision): void {
  if (queueHeldFor(decision.state)) return;
  const { queue } = decision.state;
  const entries = queue.slice(0, windowOf(decision.state));
  let onto: Rev = decision.state.head;
  const ahead: number[] = [];
  let isBehindFailure = false;
  for (const [place, slot] of entries.entries()) {
    const task = taskAt(decision.state, slot);
    const outlook = outlookOf(decision.state, task, onto);
    const next = advanceEntry(decision, task, onto, { ahead, isFirst: place === 0 });
    restartAfterRace(decision, task.definition.id);
    isBehindFailure ||= outlook !== undefined;
    // Those behind failed work are checked without it, while it waits for its verdict.
    const base: Rev | undefined = outlook === 'failed' ? onto : next;
    if (!base || outlook === 'failing' || place === entries.length - 1 || queueHeldFor(decision.state)) {
      if (isBehindFailure) withdrawChecks(decision, queue.slice(place + 1));
      return;
    }
    if (!outlook) ahead.push(slot);
    onto = base;
  }
}

/** `failing`: its checks have failed, but may yet pass when they run alone. */
function outlookOf(state: State, task: Task, onto: Rev): 'failed' | 'failing' | undefined {
  const { phase } = attemptOf(task);
  const trial = phase.is === 'checking' && phase.onto.tree === onto.tree ? currentTrial(state, phase.trial) : undefined;
  if (trial?.finished) return judgeTrial(trial).is === 'failed' ? 'failed' : undefined;
  return trial && findPending(state, trial.id)?.alone?.failed ? 'failing' : undefined;
}

/** What is stacked on failing work would fail too, and then each such trial would be run again alone. */
function withdrawChecks(decision: Decision, slots: readonly number[]): void {
  const phases = slots.map((slot) => attemptOf(taskAt(decision.state, slot)).phase);
  withdraw(decision, ...phases.map((phase) => (phase.is === 'checking' ? phase.trial : undefined)));
}

interface Place {
  /** The slots of the entries whose work it is stacked on. */
  readonly ahead: readonly number[];
  readonly isFirst: boolean;
}

/** Returns what the next entry may be stacked on, if that is known and worth the effort. */
function advanceEntry(decision: Decision, task: Task, onto: Rev, { ahead, isFirst }: Place): Rev | undefined {
  const { id } = task.definition;
  const attempt = attemptOf(task);
  const { phase } = attempt;
  if (phase.is === 'landing') return phase.subject;
  if (!('onto' in phase) || phase.onto.tree !== onto.tree) return placeEntry(decision, task, onto);
  if (phase.is === 'conflicted' && isFirst) returnConflicts(decision, task);
  if (phase.is !== 'checking') return undefined;

  const trial = currentTrial(decision.state, phase.trial);
  if (!trial || !(trial.finished || findPending(decision.state, trial.id)) || isExcusedSince(decision.state, trial)) {
    withdraw(decision, phase.trial);
    if (checkSlots(decision.state) > 0) {
      const about = { task: id, attempt: attempt.number, base: onto.tree, subject: phase.subject };
      const { checks, clean } = landingTrial(decision.state, task, attempt, onto.tree, ahead);
      openTrial(decision, { purpose: 'landing', clean, ...about }, checks);
    }
    return phase.subject;
  }
  const examined = examine(decision, task, trial);
  if (!trial.finished || examined?.is === 'pending') return phase.subject;
  if (isFirst) conclude(decision, task, trial, examined);
  return !isFirst && willLand(task, trial, examined) ? phase.subject : undefined;
}

/** Its known failures were excused while it ran. It is asked for again, and every result is reused. */
function isExcusedSince(state: State, trial: Trial): boolean {
  return !trial.excusesKnown && excusesKnownFailures(state) && knownFailuresOf(trial).length > 0;
}

function placeEntry(decision: Decision, task: Task, onto: Rev): undefined {
  const { id } = task.definition;
  const attempt = attemptOf(task);
  const work = workOf(attempt);
  withdraw(decision, effectOfPhase(attempt));
  // A snapshot of the user's checkout, or a merge of the base, already holds all that was accepted before it.
  const holdsHead = routeOf(decision.state).workspace === 'checkout' || openMergeOf(decision.state, task);
  if (holdsHead || onto.tree === attempt.base.tree) {
    decision.emit('task.stacked', { task: id, onto, subject: work });
  } else if (work.tree === attempt.base.tree) {
    decision.emit('task.stacked', { task: id, onto, subject: onto });
  } else {
    decision.emit('merge.requested', { task: id, base: attempt.base, onto, work });
  }
  return undefined;
}
