import { listSome, oneLine, plural } from '../../base/text.js';
import { trieGet } from '../../base/trie.js';
import { baseHoldsTasks } from '../../lifecycle/base-check/check.js';
import { routeOf } from '../../schema/values/route.js';
import { isLanding, isQueued, landingTrialOf } from '../../state/model/attempt.js';
import { findPending } from '../../state/model/effect.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { baseObstacle } from '../../state/selectors/base-check.js';
import { runOverBudget } from '../../state/selectors/budget.js';
import { holdsWork } from '../../state/selectors/council-hold.js';
import { queueHeldFor } from '../../state/selectors/race.js';
import { examinationOfWork } from '../../state/selectors/rulings.js';
import { taskAt } from '../../state/selectors/tasks.js';

/** What blocks the whole run. */
export function runObstacle(state: State): string | undefined {
  if (state.outcome) return `the run is ${state.outcome.status} (${oneLine(state.outcome.reason)})`;
  if (state.halt) return `the run is halted: ${oneLine(state.halt.message)}`;
  return undefined;
}

export function whyPending(state: State, task: Task): string {
  const open = task.parents.map((slot) => taskAt(state, slot)).filter(({ status }) => status !== 'DONE');
  const names = listSome(open.map(({ definition, status }) => `${definition.id} (${status})`));
  if (open.length > 0) return `${task.split ? 'it was split, and waits' : 'it waits'} for ${names}`;
  const obstacle = runObstacle(state);
  if (obstacle) return `it is ready, but ${obstacle}`;
  if (routeOf(state).drivenBy === 'caller')
    return `it is ready, and no ${task.reopened ? 'mend' : 'work'} has been submitted for it`;
  if (holdsWork(state)) return 'it is ready, but no work starts before the council says GO';
  if (baseHoldsTasks(state)) {
    const broken = baseObstacle(state)?.result.summary;
    return `it is ready, but ${broken ? `tasks go one at a time while the base fails (${oneLine(broken)})` : 'the base is checked first'}`;
  }
  const overBudget = runOverBudget(state);
  if (overBudget) return `it is ready, but ${overBudget}`;
  return `it is ready, and waits its turn: the run takes ${plural(state.options.concurrency, 'task')} at a time`;
}

function whyNotAnswered(state: State, call: number): string {
  const pending = findPending(state, call);
  if (pending?.owner) return 'is with its agent';
  if (pending?.deferred) return `waits to call its agent again (${oneLine(pending.deferred.reason)})`;
  const overBudget = runOverBudget(state);
  return overBudget ? `cannot call its agent, as ${overBudget}` : 'waits for its agent to be called';
}

export function whyRunning(state: State, task: Task): string {
  const { attempt } = task;
  if (task.replanning !== undefined) return 'a planner is asked to split it, as its attempts keep failing the same way';
  if (!attempt) return 'an agent in an editor has taken it, and has submitted nothing yet';
  const name = `attempt ${attempt.number}`;
  const call = attempt.candidates.find((candidate) => candidate.call !== undefined)?.call;
  if (call !== undefined) return `${name} ${whyNotAnswered(state, call)}`;
  if (isLanding(attempt)) return `${name} passed every check, and is landing`;
  if (!isQueued(attempt))
    return `the ${attempt.candidates.length} candidates of ${name} are being checked and compared`;
  const id = landingTrialOf(attempt);
  const trial = id === undefined ? undefined : trieGet(state.trials, id);
  if (trial && !trial.finished) {
    return `${name} is being checked (${trial.checks.map(({ definition }) => definition.kind).join(', ')})`;
  }
  const examination = examinationOfWork(task)?.phase;
  if (examination?.is === 'confirming') return `the examiner's objections to ${name} are being confirmed`;
  if (examination?.is === 'asking' && examination.effect !== undefined)
    return `${name} is to be examined, and ${whyNotAnswered(state, examination.effect)}`;
  const holder = queueHeldFor(state)?.definition.id;
  if (holder) return `${name} is in the landing queue, which waits for ${holder} to mend its merge`;
  const ahead = state.queue.slice(0, state.queue.indexOf(task.slot)).map((slot) => taskAt(state, slot).definition.id);
  return `${name} is in the landing queue${ahead.length > 0 ? `, behind ${listSome(ahead)}` : ''}`;
}

/** The FAILED tasks that a PENDING one depends on, however distantly. */
export function failedAncestors(state: State, task: Task): Task[] {
  const failed: Task[] = [];
  // A set's iterator also visits what is added meanwhile.
  const slots = new Set(task.parents);
  for (const slot of slots) {
    const ancestor = taskAt(state, slot);
    if (ancestor.status === 'FAILED') failed.push(ancestor);
    if (ancestor.status === 'PENDING') for (const parent of ancestor.parents) slots.add(parent);
  }
  return failed;
}
