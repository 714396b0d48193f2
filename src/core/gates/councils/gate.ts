// The council as a gate: before the run with `--council`, and before each T3 task.
import { rulingOn } from '../../approvals/decide.js';
import type { Approval } from '../../approvals/events.js';
import { park, questionDigest } from '../../approvals/park.js';
import { trieValues } from '../../collections/trie.js';
import type { Decision } from '../../decision.js';
import { invariant } from '../../refusal.js';
import type { State } from '../../state.js';
import { findTask, taskAt } from '../../tasks/select.js';
import { because, oneLine } from '../../text.js';
import { whyNoJudge } from '../judges.js';
import type { Tally } from './events.js';
import { currentSitting, wasPersonAsked } from './hold.js';
import { openSitting } from './sit.js';
import { isSitting, lackedQuorum, RUN_SITTING, type Sitting } from './state.js';
import { describeTally } from './tally.js';

const GATE = 'council';

function askPerson(decision: Decision, reason: string): Approval {
  const { state } = decision;
  const question = { gate: GATE, kind: 'gate', reason } as const;
  const approval = { ...question, digest: questionDigest(state, state.scope, question) };
  decision.emit('approval.requested', approval);
  return approval;
}

/** A council that has spoken is not asked until it says yes: only about a changed scope, or if it had no quorum. */
function shouldSit(state: State): boolean {
  const sitting = currentSitting(state);
  const ruling = state.approvals[GATE]?.ruling;
  if (whyNoJudge(state) || (ruling?.granted === false && ruling.by !== GATE)) return false;
  return !sitting || sitting.seq < state.amendedAt || (lackedQuorum(sitting) && sitting.seq < state.resumedAt);
}

/** For as long as the council holds the work back. */
export function advanceRunCouncil(decision: Decision): void {
  const { state } = decision;
  const question = state.approvals[GATE];
  if (isSitting(state, RUN_SITTING)) return;
  if (shouldSit(state)) {
    if (question) decision.emit('approval.withdrawn', { gate: GATE, reason: 'the council sits' });
    openSitting(decision, { sitting: RUN_SITTING, question: 'Should this run go ahead as it is planned?' });
  } else if (question?.ruling?.granted === false) {
    // Attempts that began under an earlier GO are let finish.
    if (state.counts.RUNNING > 0) return;
    const { by, reason } = question.ruling;
    const why = by === GATE ? reason : `rejected by ${by}${because(reason)}`;
    decision.emit('run.finished', { status: 'FAILED', reason: `Council Gate failed: ${why}` });
  } else if (!wasPersonAsked(state)) {
    askPerson(decision, `no council can sit, because ${whyNoJudge(state)}, so a person must let the work begin`);
  }
}

/** Without an agent the tasks stay parked, for a person or for a resume that has one. */
export function hearReferrals(decision: Decision): void {
  if (trieValues(decision.state.gates.referred, 1).length === 0 || whyNoJudge(decision.state)) return;
  for (const slot of trieValues(decision.state.gates.referred)) {
    const { definition, approval } = taskAt(decision.state, slot);
    const sitting = `task-${definition.id}`;
    // The task was amended while the council sat. Those votes come in first, and decide nothing.
    if (isSitting(decision.state, sitting)) continue;
    openSitting(decision, {
      sitting,
      question: `Should work on the task "${oneLine(definition.title)}" go ahead?`,
      referral: { task: definition.id, digest: invariant(approval, 'a referred task is parked').digest },
    });
  }
}

function rule(decision: Decision, approval: Approval, tally: Tally): void {
  if (tally.decision === 'PIVOT') return;
  const type = tally.decision === 'GO' ? 'approval.granted' : 'approval.rejected';
  decision.emit(type, rulingOn(approval, GATE, describeTally(tally)));
}

/** GO approves and NO_GO rejects, as a person would, so `propose` reopens either question. PIVOT is left to a person. */
export function actOnTally(decision: Decision, { sitting, referral, tally }: Sitting): void {
  if (!tally) return;
  if (sitting === RUN_SITTING && tally.decision !== 'GO') {
    rule(decision, askPerson(decision, `the council says ${describeTally(tally)}`), tally);
  }
  const task = referral && findTask(decision.state, referral.task);
  const approval = task?.status === 'PARKED' ? task.approval : undefined;
  if (approval?.kind !== 'council' || approval.digest !== referral?.digest) return;
  if (tally.decision === 'PIVOT') park(decision, referral.task, 'tier', `the council says ${describeTally(tally)}`);
  else rule(decision, approval, tally);
}
