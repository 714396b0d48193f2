import { digestOf } from '../base/digest.js';
import type { Usage } from '../base/primitives.js';
import { isRefusal, refuse } from '../base/refusal.js';
import { withFlatEstimate } from '../formats/streams/prices.js';
import type { Deciders, Decision } from '../lifecycle/decision.js';
import type { PendingEffectOf } from '../lifecycle/pending/claim.js';
import { claimed, stale } from '../lifecycle/pending/claim.js';
import { voidAttempt, withdraw } from '../lifecycle/pending/withdraw.js';
import { onSyncFinished } from '../lifecycle/sync/sync.js';
import { learnFrom, setAsideIfDisturbed } from '../lifecycle/trials/interference.js';
import type { effectCommands } from '../schema/commands/table.js';
import type { AgentRequest, Kept } from '../schema/events/effects.js';
import type { Halt } from '../schema/events/runs.js';
import type { AgentOutcome } from '../schema/values/agent-outcome.js';
import { routeOf } from '../schema/values/route.js';
import { phaseOf } from '../state/model/attempt.js';
import { findPending, isOptional, type PendingEffect } from '../state/model/effect.js';
import { budgetOf, hasDollarCap, runOverBudget } from '../state/selectors/budget.js';
import { agentsInTurn, resetOf, standInFor } from '../state/selectors/fallback.js';
import { isStopped } from '../state/selectors/run-status.js';
import { shareFor, streamedBy } from '../state/selectors/shares.js';
import { attemptOf, taskById } from '../state/selectors/tasks.js';
import { trialAt } from '../state/selectors/trials.js';
import { waitsItsTurn } from '../state/selectors/turns.js';
import { onAgentAnswered } from './roles.js';

const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 15 * 60_000;
/** Limited, or an effect that crashes its driver would keep the run from ever ending. */
const OPTIONAL_TRIES = 2;

/** What an agent call used and did before it had to stop. */
interface Progress {
  readonly usage?: Usage;
  readonly kept?: Kept;
}

function defer(decision: Decision, pending: PendingEffect, until: number, reason: string, progress?: Progress): void {
  decision.emit('effect.deferred', { effect: pending.id, task: pending.request.task, until, reason, ...progress });
}

/** A fault of the environment uses no attempt. Unattended, the run stops and tries the effect again when resumed. */
function stopFor(decision: Decision, pending: PendingEffect, why: Halt, progress?: Progress): void {
  defer(decision, pending, 0, why.message, progress);
  if (isOptional(pending.request)) return;
  const { task, kind } = pending.request;
  const purpose = kind === 'checks' ? trialAt(decision.state, pending.id).purpose : undefined;
  if (routeOf(decision.state).faultStops === 'run' || purpose === 'run') {
    if (!decision.state.halt) decision.emit('run.halted', why);
    return;
  }
  if (task !== undefined && purpose !== 'baseline') voidAttempt(decision, task, why);
  withdraw(decision, pending.id);
}

/** The call waits until any agent that may make it is free, which with a fallback is usually at once. */
function deferForLimit(
  decision: Decision,
  pending: PendingEffectOf<'agent'>,
  reset: number,
  reason: string,
  progress?: Progress,
): void {
  const { state } = decision;
  const names = agentsInTurn(state, pending.request);
  const agent = pending.standIn ?? names[0];
  if (names.length < 2 || agent === undefined) {
    defer(decision, pending, reset, reason, progress);
    return;
  }
  const soonest = Math.min(...names.map((name) => (name === agent ? reset : resetOf(state, name))));
  const until = soonest > decision.at ? soonest : 0;
  const about = { effect: pending.id, task: pending.request.task };
  decision.emit('effect.deferred', { ...about, until, reason, limited: { agent, until: reset }, ...progress });
}

/** Returns whether the call failed through no fault of the agent. */
function waitOrStop(decision: Decision, pending: PendingEffectOf<'agent'>, outcome: AgentOutcome): boolean {
  const { failure, usage, work, session } = outcome;
  // The agent refused before doing any work, so this does not count as a call.
  const wasRefused = usage.usd === 0 && usage.tokens === 0;
  const spent = wasRefused ? undefined : { usage, kept: work && { rev: work.rev, session } };
  if (failure?.kind === 'budget') {
    defer(decision, pending, 0, failure.message, spent);
    return true;
  }
  if (failure?.kind === 'limit') {
    const backOff = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (pending.deferred?.times ?? 0));
    const until = failure.resetsAt && failure.resetsAt > decision.at ? failure.resetsAt : decision.at + backOff;
    deferForLimit(decision, pending, until, failure.message, spent);
    return true;
  }
  if (failure?.kind !== 'credentials' && failure?.kind !== 'unavailable') return false;
  const hint = failure.hint ?? '`alembic doctor` checks the agents';
  stopFor(decision, pending, { code: 'environment', message: failure.message, hint }, spent);
  return true;
}

/** A first attempt that ends by itself is not charged an estimate: the DAG already bounds how many there are. */
function withEstimate({ state }: Decision, request: AgentRequest, outcome: AgentOutcome): AgentOutcome {
  const isBounded =
    (request.role === 'builder' || request.role === 'examiner') && request.attempt === 1 && !outcome.failure;
  if (isBounded || !hasDollarCap(budgetOf(state))) return outcome;
  return { ...outcome, usage: withFlatEstimate(outcome.usage, outcome.failure) };
}

export const effectDeciders: Deciders<typeof effectCommands> = {
  claim(decision, { effect, epoch, owner }) {
    const { state } = decision;
    const pending = findPending(state, effect);
    if (pending?.epoch !== epoch - 1 || isStopped(state) || (pending.deferred?.until ?? 0) > decision.at)
      return stale(effect);
    if (waitsItsTurn(state, pending)) return stale(effect);
    if (isOptional(pending.request) && epoch > OPTIONAL_TRIES) {
      return defer(decision, pending, 0, `it was cut short ${OPTIONAL_TRIES} times`);
    }
    const overBudget = pending.request.kind === 'agent' && runOverBudget(state);
    // Its driver died. While it has an owner it counts as running, and would be claimed again and again.
    if (overBudget && pending.owner !== undefined) return defer(decision, pending, 0, overBudget);
    if (overBudget) return refuse('stale', overBudget, 'resume with a higher budget');
    const standIn = pending.request.kind === 'agent' ? standInFor(state, pending.request, decision.at) : undefined;
    const share = pending.request.kind === 'agent' ? shareFor(state, { ...pending, standIn }) : {};
    if (!share) return refuse('stale', 'the calls under way hold the rest of the budget', 'nothing needs doing');
    const limits = Object.keys(share).length > 0 ? { share } : {};
    return decision.emit('effect.claimed', {
      effect,
      task: pending.request.task,
      epoch,
      owner,
      ...limits,
      ...(standIn && { standIn }),
    });
  },

  reportUsage(decision, { usage, origin, ...claim }) {
    const pending = claimed(decision.state, claim, 'agent');
    if (isRefusal(pending)) return pending;
    const booked = streamedBy(pending);
    if (booked && digestOf(booked) === digestOf(usage)) return undefined;
    return decision.emit('agent.spent', { effect: pending.id, task: pending.request.task, usage, origin });
  },

  finishAgent(decision, { outcome: reported, worker, ...claim }) {
    const pending = claimed(decision.state, claim, 'agent');
    if (isRefusal(pending)) return pending;
    const { standIn } = pending;
    const own = standIn && reported.session ? { ...reported, session: { ...reported.session, standIn } } : reported;
    const outcome = withEstimate(decision, pending.request, own);
    if (waitOrStop(decision, pending, outcome)) return undefined;
    const { request } = pending;
    decision.emit('agent.finished', { effect: pending.id, task: request.task, outcome, worker });
    return onAgentAnswered(decision, request, outcome);
  },

  finishChecks(decision, { runs, listeners, worker, ...claim }) {
    const pending = claimed(decision.state, claim, 'checks');
    if (isRefusal(pending)) return pending;
    const { task, subject, checks, purpose } = trialAt(decision.state, pending.id);
    if (runs.some((run) => checks[run.check]?.definition.kind !== run.kind)) {
      const why = {
        message: 'results came back for checks that were not asked for',
        hint: 'use one version of alembic everywhere',
      };
      return stopFor(decision, pending, { code: 'environment', ...why });
    }
    if (setAsideIfDisturbed(decision, pending, { runs, listeners })) return undefined;
    const sharing = learnFrom(decision.state, pending, { runs, listeners, worker });
    decision.emit('checks.finished', { effect: pending.id, task, tree: subject.tree, runs, sharing, worker });
    const frozen = runs.find((run) => run.kind === 'baseline' && run.result.status === 'passed')?.result;
    if (purpose !== 'baseline' || task === undefined || !frozen) return undefined;
    return decision.emit('baseline.frozen', { task, baseline: { tree: subject.tree, tests: frozen.tests ?? [] } });
  },

  finishMerge(decision, { outcome, ...claim }) {
    const pending = claimed(decision.state, claim, 'merge');
    if (isRefusal(pending)) return pending;
    return decision.emit('merge.finished', { task: pending.request.task, effect: pending.id, outcome });
  },

  finishSync(decision, { merge, ...claim }) {
    const pending = claimed(decision.state, claim, 'sync');
    return isRefusal(pending) ? pending : onSyncFinished(decision, pending.id, pending.request, merge);
  },

  finishLanding(decision, { rev, ...claim }) {
    const pending = claimed(decision.state, claim, 'landing');
    if (isRefusal(pending)) return pending;
    const { task, tree } = pending.request;
    if (rev.tree !== tree)
      return refuse('refused', 'the landed tree is not the one that was checked', 'report this as a bug');
    const { trial } = phaseOf(attemptOf(taskById(decision.state, task)), 'landing');
    return decision.emit('task.landed', { task, effect: pending.id, rev, trial });
  },

  finishPromotion(decision, { work, ...claim }) {
    const pending = claimed(decision.state, claim, 'promotion');
    if (isRefusal(pending)) return pending;
    const { task } = pending.request;
    const attempt = attemptOf(taskById(decision.state, task)).number;
    decision.emit('promotion.finished', { task, attempt, effect: pending.id, work });
    return decision.emit('task.queued', { task });
  },

  failEffect(decision, { why, ...claim }) {
    const pending = claimed(decision.state, claim);
    return isRefusal(pending) ? pending : stopFor(decision, pending, why);
  },

  loseEffect(decision, { reason, ...claim }) {
    const pending = claimed(decision.state, claim);
    if (isRefusal(pending)) return pending;
    if (pending.request.kind !== 'agent' || streamedBy(pending)) return defer(decision, pending, 0, reason);
    // A call that was interrupted before it reported anything has an unknown cost.
    const unknown = { usd: null, tokens: null };
    const usage = hasDollarCap(budgetOf(decision.state)) ? withFlatEstimate(unknown) : unknown;
    return defer(decision, pending, 0, reason, { usage });
  },
};
