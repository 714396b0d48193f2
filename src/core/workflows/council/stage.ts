// The council as a stage: before the run with `--council`, and before each T3 task.

import { invariant } from '../../base/refusal.js';
import { because, oneLine } from '../../base/text.js';
import { trieValues } from '../../base/trie.js';
import { park, questionDigest } from '../../lifecycle/approvals/park.js';
import { grant, reject, rulingOn } from '../../lifecycle/approvals/ruling.js';
import type { Decision } from '../../lifecycle/decision.js';
import type { Approval } from '../../schema/events/approvals.js';
import type { Tally } from '../../schema/events/council.js';
import type { AgentRequestOf } from '../../schema/events/effects.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import { type CouncilSession, isInSession, lackedQuorum, RUN_SESSION } from '../../state/model/council.js';
import type { State } from '../../state/model/state.js';
import { currentCouncilSession, wasPersonAsked } from '../../state/selectors/council-hold.js';
import { findTask, taskAt } from '../../state/selectors/tasks.js';
import { whyNoJudge } from '../judges/judges.js';
import { passOnObjections } from './objections.js';
import { onMemberAnswered, openCouncilSession } from './session.js';
import { describeTally } from './tally.js';

const STAGE = 'council';

function askPerson(decision: Decision, reason: string): Approval {
  const { state } = decision;
  const question = { gate: STAGE, kind: 'gate', reason } as const;
  const approval = { ...question, digest: questionDigest(state, state.scope, question) };
  decision.emit('approval.requested', approval);
  return approval;
}

/**
 * A council is not asked repeatedly until it says yes. It is asked again only if the scope changed or it had no quorum.
 */
function shouldConvene(state: State): boolean {
  const sitting = currentCouncilSession(state);
  const ruling = state.approvals[STAGE]?.ruling;
  if (whyNoJudge(state) || (ruling?.granted === false && ruling.by !== STAGE)) return false;
  return !sitting || sitting.seq < state.amendedAt || (lackedQuorum(sitting) && sitting.seq < state.resumedAt);
}

/** Runs for as long as the council blocks the work. */
export function advanceRunCouncil(decision: Decision): void {
  const { state } = decision;
  const question = state.approvals[STAGE];
  if (isInSession(state, RUN_SESSION)) return;
  if (shouldConvene(state)) {
    if (question) decision.emit('approval.withdrawn', { gate: STAGE, reason: 'the council sits' });
    openCouncilSession(decision, { sitting: RUN_SESSION, question: 'Should this run go ahead as it is planned?' });
  } else if (question?.ruling?.granted === false) {
    // Attempts that began under an earlier GO are allowed to finish.
    if (state.counts.RUNNING > 0) return;
    const { by, reason } = question.ruling;
    const why = by === STAGE ? reason : `rejected by ${by}${because(reason)}`;
    decision.emit('run.finished', { status: 'FAILED', reason: `Council Gate failed: ${why}` });
  } else if (!wasPersonAsked(state)) {
    askPerson(decision, `no council can sit, because ${whyNoJudge(state)}, so a person must let the work begin`);
  }
}

/** Without an agent the tasks stay parked, for a person or for a resume that has one. */
export function conveneForReferredTasks(decision: Decision): void {
  if (trieValues(decision.state.workflows.referred, 1).length === 0 || whyNoJudge(decision.state)) return;
  for (const slot of trieValues(decision.state.workflows.referred)) {
    const { definition, approval } = taskAt(decision.state, slot);
    const sitting = `task-${definition.id}`;
    // The task was amended during the session. Wait for those votes, which then decide nothing.
    if (isInSession(decision.state, sitting)) continue;
    openCouncilSession(decision, {
      sitting,
      question: `Should work on the task "${oneLine(definition.title)}" go ahead?`,
      referral: { task: definition.id, digest: invariant(approval, 'a referred task is parked').digest },
    });
  }
}

function rule(decision: Decision, approval: Approval, tally: Tally): void {
  if (tally.decision === 'PIVOT') return;
  const act = tally.decision === 'GO' ? grant : reject;
  act(decision, rulingOn(approval, STAGE, describeTally(tally)));
}

/** GO approves and NO_GO rejects, as a person would, so `propose` reopens either question. PIVOT is left to a person. */
function actOnTally(decision: Decision, { sitting, referral, tally }: CouncilSession): void {
  if (!tally) return;
  if (sitting === RUN_SESSION && tally.decision !== 'GO') {
    rule(decision, askPerson(decision, `the council says ${describeTally(tally)}`), tally);
  }
  const task = referral && findTask(decision.state, referral.task);
  const approval = task?.status === 'PARKED' ? task.approval : undefined;
  if (approval?.kind !== 'council' || approval.digest !== referral?.digest) return;
  if (tally.decision === 'PIVOT') park(decision, referral.task, 'tier', `the council says ${describeTally(tally)}`);
  else rule(decision, approval, tally);
}

export function onCouncilAnswered(decision: Decision, request: AgentRequestOf<'council'>, outcome: AgentOutcome): void {
  const decided = onMemberAnswered(decision, request, outcome);
  if (!decided) return;
  passOnObjections(decision, decided);
  actOnTally(decision, decided);
}
