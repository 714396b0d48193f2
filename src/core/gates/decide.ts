import type { AgentOutcome } from '../agents/outcome.js';
import { passesCleanCheck } from '../clean/check.js';
import type { Deciders, Decision } from '../decision.js';
import { isRefusal } from '../refusal.js';
import { claimed } from '../requests/claim.js';
import type { AgentRequest } from '../requests/events.js';
import { isIdle } from '../runs/status.js';
import type { State } from '../state.js';
import { allTasks, taskCount } from '../tasks/select.js';
import type { gateCommands } from './commands.js';
import { askLenses, dropStalledReviews, hearLens, openReview, requestInspection } from './coordinated/review.js';
import { actOnTally, advanceRunCouncil, hearReferrals } from './councils/gate.js';
import { holdsWork } from './councils/hold.js';
import { hearMember } from './councils/sit.js';
import { describeFailed } from './failed-work.js';
import { advanceMissions } from './missions/advance.js';
import { findUnclaimed } from './missions/coverage.js';
import { missionNamed } from './missions/state.js';
import { advancePublishing, dropEarlyQuestion } from './publishing/gate.js';
import { whereUnjudged } from './standing.js';
import { hearValidator } from './validator/validate.js';

export const gateDeciders: Deciders<typeof gateCommands> = {
  finishInspection(decision, { inspections, ...claim }) {
    const pending = claimed(decision.state, claim, 'inspection');
    if (isRefusal(pending)) return pending;
    decision.emit('inspection.finished', { effect: pending.id });
    for (const { task, inspection } of inspections) openReview(decision, task, inspection);
    return undefined;
  },

  finishPublishing(decision, { outcome, ...claim }) {
    const pending = claimed(decision.state, claim, 'publish');
    if (isRefusal(pending)) return pending;
    decision.emit('publish.finished', { effect: pending.id, outcome });
    if (outcome.is !== 'failed') return undefined;
    const message = `the course could not be published: ${outcome.reason}`;
    return decision.emit('run.halted', { code: 'environment', message, hint: outcome.hint });
  },
};

/** An agent that a gate asked has answered, or failed by its own fault. */
export function hearJudge(decision: Decision, request: AgentRequest, outcome: AgentOutcome): void {
  if (request.role === 'validator') hearValidator(decision, request, outcome);
  if (request.role === 'lens') hearLens(decision, request, outcome);
  const decided = request.role === 'council' ? hearMember(decision, request, outcome) : undefined;
  if (decided) actOnTally(decision, decided);
}

/** Takes an unattended run through its gates: Council, then Proof and Validator for each milestone, then Publish. */
export function advanceGates(decision: Decision): void {
  if (decision.state.kind === 'forge') return;
  const { seq } = decision.state.last;
  dropStalledReviews(decision);
  dropEarlyQuestion(decision);
  if (holdsWork(decision.state)) {
    advanceRunCouncil(decision);
    return;
  }
  hearReferrals(decision);
  advanceMissions(decision);
  const isAtRest = decision.state.last.seq === seq && isIdle(decision.state);
  if (isAtRest && !requestInspection(decision)) conclude(decision);
}

/** A plan may catch the failure of a mission and go on, but the run is not DONE without it. */
function failureOfWork(state: State): string | undefined {
  const [failedMission] = state.gates.failedMissions;
  if (failedMission !== undefined) return missionNamed(state, failedMission).ending?.failure;
  if (state.counts.DONE < taskCount(state))
    return describeFailed(allTasks(state).filter(({ status }) => status === 'FAILED'));
  const unclaimed = findUnclaimed(state);
  return unclaimed && `Validator Gate failed: ${unclaimed.message}`;
}

function conclude(decision: Decision): void {
  const { state } = decision;
  const { ending } = state.plan;
  if (state.kind === 'plan' && !ending) return;
  if (!ending?.failure && state.counts.PARKED > 0) return;
  const failure = ending?.failure?.message ?? failureOfWork(state);
  if (failure !== undefined) {
    decision.emit('run.finished', { status: 'FAILED', reason: failure });
  } else if (passesCleanCheck(decision) && !askLenses(decision) && advancePublishing(decision)) {
    decision.emit('run.finished', { status: 'DONE', reason: summaryOfSuccess(decision.state) });
  }
}

/** Why a run is DONE, with what a reader might otherwise take for granted. */
function summaryOfSuccess(state: State): string {
  const unjudged = whereUnjudged(state);
  const summary = taskCount(state) > 0 ? 'every task is DONE' : 'the run had no tasks';
  return unjudged ? `${summary}; only the Validator's deterministic floor ran ${unjudged}` : summary;
}
