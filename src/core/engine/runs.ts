import { digestOf } from '../base/digest.js';
import type { Rev } from '../base/primitives.js';
import { type Refusal, refuse } from '../base/refusal.js';
import { releaseKnownFailures } from '../lifecycle/approvals/known-failures.js';
import type { Deciders, Decision } from '../lifecycle/decision.js';
import { voidAttempt, withdraw } from '../lifecycle/pending/withdraw.js';
import { amendScope } from '../lifecycle/tasks/amend.js';
import { declareTasks, findTasksFault } from '../lifecycle/tasks/declare.js';
import { findOverridesFault } from '../lifecycle/tasks/overrides.js';
import type { runCommands } from '../schema/commands/table.js';
import { routeOf } from '../schema/values/route.js';
import type { RunOptions } from '../schema/values/scope.js';
import type { Budget } from '../schema/values/settings.js';
import type { Candidate } from '../state/model/attempt.js';
import { findPending } from '../state/model/effect.js';
import type { State } from '../state/model/state.js';
import { taskOverBudget } from '../state/selectors/budget.js';
import { holdsWork } from '../state/selectors/council-hold.js';
import { allPending } from '../state/selectors/effects.js';
import { isStopped } from '../state/selectors/run-status.js';
import { allTasks, findTask, taskAt } from '../state/selectors/tasks.js';
import { reopenPlan } from '../workflows/plans/retry.js';
import { effectDeciders } from './outcomes.js';

const CANCELLED = { code: 'refused', message: 'the run was cancelled', hint: 'start a new run' } as const;
const HELD = { code: 'refused', message: 'the council sits first', hint: 'it starts again after a GO' } as const;

function releaseBudgetParks(decision: Decision): void {
  for (const task of allTasks(decision.state)) {
    if (task.status !== 'PARKED' || task.approval?.kind !== 'budget' || taskOverBudget(decision.state, task)) continue;
    decision.emit('approval.withdrawn', { task: task.definition.id, reason: 'its budget was raised' });
  }
}

/** A `check` run judges one tree once, so it cannot be resumed or amended. */
function refuseCheck({ id }: State, verb: string): Refusal {
  const hint = '`alembic runs` lists the other runs, and `alembic check` judges the change afresh';
  return refuse('refused', `run ${id} is the record of an \`alembic check\`, which cannot be ${verb}`, hint);
}

/** An approval starts its task at once. If the council is requested after that, the agent must still wait for it. */
function holdUnstartedWork(decision: Decision): void {
  const { state } = decision;
  const isUnbegun = ({ call }: Candidate): boolean => call !== undefined && findPending(state, call)?.epoch === 0;
  for (const { definition, attempt } of state.active.map((slot) => taskAt(state, slot))) {
    if (attempt?.candidates.every(isUnbegun)) voidAttempt(decision, definition.id, HELD);
  }
}

/** With no agent to change the tree, such a task can only be helped by a change outside it, like a port coming free. */
function failedWithoutPrompt(state: State): string[] {
  // The plan has been given the failure, and may still be handling it.
  if (routeOf(state).drivenBy === 'caller' || (state.plan.resultCount > 0 && !state.outcome)) return [];
  const failed = allTasks(state).filter(({ status, approval }) => status === 'FAILED' && !approval);
  return failed.flatMap(({ definition }) => (definition.prompt === null ? [definition.id] : []));
}

function resume(decision: Decision, options: RunOptions, budget: Budget | undefined): Refusal | undefined {
  const { state } = decision;
  const definitions = allTasks(state).map((task) => task.definition);
  const fault =
    findOverridesFault(state.scope, options.overrides) ?? findTasksFault({ ...state, options }, definitions);
  if (fault || state.outcome?.status === 'DONE') return fault;
  const retried = failedWithoutPrompt(state);
  if (isStopped(state) || retried.length > 0 || digestOf(options) !== digestOf(state.options)) {
    decision.emit('run.resumed', { options });
  }
  for (const task of retried) decision.emit('task.reset', { task });
  if (state.outcome) reopenPlan(decision);
  if (!holdsWork(state) && holdsWork(decision.state)) holdUnstartedWork(decision);
  if (budget) {
    const perTask = { ...state.budgetOverride?.perTask, ...budget.perTask };
    decision.emit('budget.changed', { budget: { ...state.budgetOverride, ...budget, perTask } });
  }
  releaseBudgetParks(decision);
  releaseKnownFailures(decision);
  return undefined;
}

/** Claims the landing, whichever driver had it, and reports its outcome as usual. */
function recordLanding(decision: Decision, rev: Rev): void {
  const landing = allPending(decision.state).find(
    ({ request }) => request.kind === 'landing' && request.tree === rev.tree,
  );
  if (!landing) return;
  const claim = { effect: landing.id, epoch: landing.epoch + 1 };
  decision.emit('effect.claimed', { ...claim, task: landing.request.task, owner: 'cancel' });
  effectDeciders.finishLanding(decision, { ...claim, rev });
}

export const runDeciders: Deciders<typeof runCommands> = {
  start(decision, { tasks, imported, budget, ...start }) {
    decision.emit('run.started', start);
    if (budget) decision.emit('budget.changed', { budget });
    return findOverridesFault(start.scope, start.options.overrides) ?? declareTasks(decision, tasks, imported);
  },

  resume(decision, { options, budget }) {
    const { kind, id } = decision.state;
    if (routeOf({ kind }).drivenBy === 'engine') return resume(decision, options, budget);
    return refuse('refused', `run ${id} belongs to \`alembic ${kind}\``, `go on with \`alembic ${kind}\``);
  },

  fork(decision, { id, options, budget }) {
    if (decision.state.kind === 'check') return refuseCheck(decision.state, 'forked');
    decision.emit('run.forked', { id, parent: decision.state.id });
    return resume(decision, options, budget);
  },

  cancel(decision, { reason, landed }) {
    const { state } = decision;
    if (state.outcome?.status === 'DONE')
      return refuse('refused', `run ${state.id} has already finished`, 'nothing needs doing');
    if (state.kind === 'check' && state.active.length === 0) return refuseCheck(state, 'cancelled');
    if (landed) recordLanding(decision, landed);
    // A landing that a driver is carrying out may have moved the branch already.
    const landing = allPending(decision.state).find(
      ({ request, owner }) => request.kind === 'landing' && owner !== undefined,
    );
    for (const { definition } of decision.state.active.map((slot) => taskAt(state, slot))) {
      if (definition.id !== landing?.request.task) voidAttempt(decision, definition.id, CANCELLED);
    }
    const rest = allPending(decision.state).filter(({ request }) => request.kind !== 'landing');
    withdraw(decision, ...rest.map((pending) => pending.id));
    return decision.emit('run.cancelled', { reason });
  },

  adopt(decision, { tasks, file }) {
    const added = tasks.filter(({ id }) => !findTask(decision.state, id));
    if (added.length > 0 && decision.state.outcome) decision.emit('run.resumed', { options: decision.state.options });
    if (added.length > 0 && file) decision.emit('dag.extended', { file });
    return declareTasks(decision, added);
  },

  amend(decision, input) {
    const { state } = decision;
    if (state.outcome?.status === 'DONE')
      return refuse('refused', `run ${state.id} has already finished`, 'start a new run');
    if (state.kind === 'check') return refuseCheck(state, 'amended');
    const refusal = amendScope(decision, input);
    if (refusal) return refusal;
    releaseBudgetParks(decision);
    return releaseKnownFailures(decision);
  },
};
