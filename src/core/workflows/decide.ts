import { isRefusal } from '../base/refusal.js';
import { passesCleanCheck } from '../lifecycle/clean-check/check.js';
import type { Deciders, Decision } from '../lifecycle/decision.js';
import { claimed } from '../lifecycle/pending/claim.js';
import { syncsFirst } from '../lifecycle/sync/sync.js';
import type { workflowCommands } from '../schema/commands/workflows.js';
import { missionNamed } from '../state/model/mission.js';
import type { State } from '../state/model/state.js';
import { holdsWork } from '../state/selectors/council-hold.js';
import { isIdle } from '../state/selectors/run-status.js';
import { allTasks, taskCount } from '../state/selectors/tasks.js';
import { askLenses, dropStalledAssessments, openAssessment, requestInspection } from './coordinated/assess.js';
import { advanceRunCouncil, conveneForReferredTasks } from './council/stage.js';
import { describeFailed } from './judges/failed-work.js';
import { advanceMissions } from './missions/advance.js';
import { findUnfulfilled } from './missions/coverage.js';
import { reopenOutdatedMilestone } from './missions/revalidate.js';
import { advancePublishing, dropEarlyQuestion } from './publishing/stage.js';
import { whereUnjudged } from './stages/status.js';

export const workflowDeciders: Deciders<typeof workflowCommands> = {
  finishInspection(decision, { inspections, ...claim }) {
    const pending = claimed(decision.state, claim, 'inspection');
    if (isRefusal(pending)) return pending;
    decision.emit('inspection.finished', { effect: pending.id });
    for (const { task, inspection } of inspections) openAssessment(decision, task, inspection);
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

/** Takes an unattended run through its stages: Council, then Proof and Validator for each milestone, then Publish. */
export function advanceStages(decision: Decision): void {
  if (decision.state.kind === 'forge') return;
  const { seq } = decision.state.last;
  dropStalledAssessments(decision);
  dropEarlyQuestion(decision);
  if (holdsWork(decision.state)) {
    advanceRunCouncil(decision);
    return;
  }
  conveneForReferredTasks(decision);
  advanceMissions(decision);
  const isAtRest = decision.state.last.seq === seq && isIdle(decision.state);
  if (isAtRest && !requestInspection(decision)) conclude(decision);
}

/** A plan may catch the failure of a mission and go on, but the run is not DONE without it. */
function failureOfWork(state: State): string | undefined {
  const [failedMission] = state.workflows.failedMissions;
  if (failedMission !== undefined) return missionNamed(state, failedMission).ending?.failure;
  if (state.counts.DONE < taskCount(state))
    return describeFailed(allTasks(state).filter(({ status }) => status === 'FAILED'));
  const unclaimed = findUnfulfilled(state);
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
    return;
  }
  if (reopenOutdatedMilestone(decision) || syncsFirst(decision)) return;
  if (passesCleanCheck(decision) && !askLenses(decision) && advancePublishing(decision)) {
    decision.emit('run.finished', { status: 'DONE', reason: summaryOfSuccess(decision.state) });
  }
}

/** Why a run is DONE, with any caveats. */
function summaryOfSuccess(state: State): string {
  const unjudged = whereUnjudged(state);
  const summary = taskCount(state) > 0 ? 'every task is DONE' : 'the run had no tasks';
  return unjudged ? `${summary}; only the Validator's deterministic floor ran ${unjudged}` : summary;
}
