import { taskOverBudget } from '../budget/caps.js';
import type { runCommands } from '../commands.js';
import type { Deciders, Decision } from '../decision.js';
import { digestOf } from '../digest.js';
import { reopenPlan } from '../plans/retry.js';
import { type Refusal, refuse } from '../refusal.js';
import { allPending } from '../requests/pending.js';
import { voidAttempt, withdraw } from '../requests/withdraw.js';
import { amendScope } from '../scope/amend.js';
import { findOverridesFault } from '../scope/overrides.js';
import { type RunOptions, worksInPlace } from '../scope/scope.js';
import type { Budget } from '../scope/settings.js';
import { declareTasks, findTasksFault } from '../tasks/declare.js';
import { allTasks, findTask, taskAt } from '../tasks/select.js';
import { isStopped } from './status.js';

const CANCELLED = { code: 'refused', message: 'the run was cancelled', hint: 'start a new run' } as const;

function releaseBudgetParks(decision: Decision): void {
  for (const task of allTasks(decision.state)) {
    if (task.status !== 'PARKED' || task.approval?.kind !== 'budget' || taskOverBudget(decision.state, task)) continue;
    decision.emit('approval.withdrawn', { task: task.definition.id, reason: 'its budget was raised' });
  }
}

function resume(decision: Decision, options: RunOptions, budget: Budget | undefined): Refusal | undefined {
  const { state } = decision;
  const definitions = allTasks(state).map((task) => task.definition);
  const fault =
    findOverridesFault(state.scope, options.overrides) ?? findTasksFault({ ...state, options }, definitions);
  if (fault || state.outcome?.status === 'DONE') return fault;
  if (isStopped(state) || digestOf(options) !== digestOf(state.options)) decision.emit('run.resumed', { options });
  if (state.outcome) reopenPlan(decision);
  if (budget) {
    const perTask = { ...state.budgetOverride?.perTask, ...budget.perTask };
    decision.emit('budget.changed', { budget: { ...state.budgetOverride, ...budget, perTask } });
  }
  releaseBudgetParks(decision);
  return undefined;
}

export const runDeciders: Deciders<typeof runCommands> = {
  start(decision, { tasks, imported, budget, ...start }) {
    decision.emit('run.started', start);
    if (budget) decision.emit('budget.changed', { budget });
    return findOverridesFault(start.scope, start.options.overrides) ?? declareTasks(decision, tasks, imported);
  },

  resume(decision, { options, budget }) {
    const { kind, id } = decision.state;
    if (!worksInPlace(kind)) return resume(decision, options, budget);
    return refuse('refused', `run ${id} belongs to \`alembic ${kind}\``, `go on with \`alembic ${kind}\``);
  },

  fork(decision, { id, options, budget }) {
    decision.emit('run.forked', { id, parent: decision.state.id });
    return resume(decision, options, budget);
  },

  cancel(decision, { reason }) {
    const { state } = decision;
    if (state.outcome?.status === 'DONE')
      return refuse('refused', `run ${state.id} has already finished`, 'nothing needs doing');
    // A landing that somebody is carrying out may have moved the branch already.
    const landing = allPending(state).find(({ request, owner }) => request.kind === 'landing' && owner !== undefined);
    for (const { definition } of state.active.map((slot) => taskAt(state, slot))) {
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

  amend(decision, order) {
    const { state } = decision;
    if (state.outcome?.status === 'DONE')
      return refuse('refused', `run ${state.id} has already finished`, 'start a new run');
    const refusal = amendScope(decision, order);
    if (!refusal) releaseBudgetParks(decision);
    return refusal;
  },
};
