// `--coordinated` observes and records. It can change no outcome, for three reasons: it only acts while the run is
// idle; its lenses spend only what the work has left, and count against no task that joins later; and any of its own
// calls that fails, waits or exceeds the budget is recorded and dropped.

import { invariant } from '../../base/refusal.js';
import { exhaustedCap } from '../../base/spend.js';
import { oneLine } from '../../base/text.js';
import { trieValues } from '../../base/trie.js';
import type { Decision } from '../../lifecycle/decision.js';
import { withdraw } from '../../lifecycle/pending/withdraw.js';
import type { Inspection, LensReport, Remark } from '../../schema/events/coordinated.js';
import type { AgentRequestOf } from '../../schema/events/effects.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import { assessmentOf } from '../../state/model/coordinated.js';
import { type EffectRequest, isOptional } from '../../state/model/effect.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { changeOf } from '../../state/model/workflows.js';
import { budgetOf } from '../../state/selectors/budget.js';
import { allPending, pendingEffects } from '../../state/selectors/effects.js';
import { allTasks, findTask, taskAt, taskById } from '../../state/selectors/tasks.js';
import { askJudge, seatOf, whyNoJudge } from '../judges/judges.js';
import { assessRiskTier, grade } from './grade.js';
import { LENSES_BY_TIER, LensAnswer, lensPrompt, lensReport } from './lenses.js';

/** Returns whether there was a task with a new verdict to look at. */
export function requestInspection(decision: Decision): boolean {
  const { state } = decision;
  const slots = state.options.coordinated ? trieValues(state.workflows.unassessed) : [];
  if (slots.length === 0) return false;
  decision.emit('inspection.requested', { tasks: slots.map((slot) => taskAt(state, slot).definition.id) });
  return true;
}

/** The deterministic checks on what the journal says of a task. */
function findingsOnEvidence({ status, verdict, definition, unverified }: Task): Remark[] {
  const remark = (severity: Remark['severity'], message: string): Remark => ({
    severity,
    message,
    sources: ['evidence'],
  });
  if (status !== 'DONE') return [remark('critical', `it did not land: ${verdict?.failure?.summary ?? status}`)];
  const isUnproved = !definition.proof?.length && !definition.tests?.length;
  return [
    ...(unverified ? [remark('warning', `it was accepted with --${unverified}`)] : []),
    ...(verdict?.notes ?? []).map((note) => remark('warning', note)),
    ...(isUnproved ? [remark('suggestion', 'it names no proof and no tests of its own')] : []),
  ];
}

export function openAssessment(decision: Decision, id: string, ofPatch: Inspection): void {
  const task = findTask(decision.state, id);
  if (!task) return;
  const inspection = { ...ofPatch, findings: [...findingsOnEvidence(task), ...ofPatch.findings] };
  decision.emit('review.opened', { task: id, riskTier: assessRiskTier(inspection), inspection });
  decision.emit('review.graded', { task: id, grading: grade(inspection.findings) });
}

/** Unlike a builder, a lens is limited by everything that the run has spent, other lenses included. */
function whyUnaffordable(state: State): string | undefined {
  const used = exhaustedCap(state.spend, budgetOf(state));
  return used && `the run's budget is used up (${used})`;
}

/** Returns whether any lens was asked. */
export function askLenses(decision: Decision): boolean {
  const { state } = decision;
  if (!state.options.coordinated || whyNoJudge(state) || whyUnaffordable(state)) return false;
  for (const task of allTasks(state)) {
    const { definition, landed } = task;
    const assessment = assessmentOf(state, task);
    const change = changeOf(state, task);
    if (!assessment || assessment.lenses.length > 0 || !change || !landed) continue;
    const lenses = LENSES_BY_TIER[assessment.riskTier];
    decision.emit('review.widened', { task: definition.id, lenses: [...lenses] });
    for (const [sample, seat] of lenses.entries()) {
      const prompt = lensPrompt(definition, change.patch, seat);
      askJudge(decision, {
        role: 'lens',
        subject: definition.id,
        seat,
        rev: landed.rev,
        sample,
        prompt,
        answer: LensAnswer,
      });
    }
  }
  return decision.state.last.seq > state.last.seq;
}

function record(decision: Decision, id: string, report: LensReport): void {
  const task = findTask(decision.state, id);
  // An amendment may have removed or reset the task while the lens was running.
  if (!task || !assessmentOf(decision.state, task)?.lenses.includes(report.lens)) return;
  decision.emit('lens.reported', { task: id, report });
  const assessment = invariant(assessmentOf(decision.state, taskById(decision.state, id)), 'the assessment was opened');
  const inOrder = assessment.lenses.flatMap((name) => assessment.reports.find(({ lens }) => lens === name) ?? []);
  if (inOrder.length < assessment.lenses.length) return;
  const findings = [assessment.inspection, ...inOrder].flatMap((source) => source.findings);
  decision.emit('review.graded', { task: id, grading: grade(findings) });
}

export function onLensAnswered(decision: Decision, request: AgentRequestOf<'lens'>, outcome: AgentOutcome): void {
  const { subject, seat } = seatOf(request);
  record(decision, subject, lensReport(seat, outcome));
}

function giveUp(decision: Decision, request: EffectRequest, problem: string): void {
  if (request.kind === 'agent' && request.role === 'lens') {
    const { subject, seat } = seatOf(request);
    record(decision, subject, { lens: seat, findings: [], problem });
  } else if (request.kind === 'inspection') {
    const unread: Remark = {
      severity: 'warning',
      message: `its patch was not read: ${problem}`,
      sources: ['inspection'],
    };
    for (const id of request.tasks)
      openAssessment(decision, id, { files: 0, lines: 0, sensitivePaths: [], findings: [unread] });
  }
}

/** The run never waits for a rate limit, a login or a higher budget because of an assessment. */
export function dropStalledAssessments(decision: Decision): void {
  const { state } = decision;
  const [firstCall] = trieValues(state.agentEffects, 1);
  const overBudget = firstCall && isOptional(firstCall.request) ? whyUnaffordable(state) : undefined;
  for (const { id, request, deferred } of overBudget ? allPending(state) : pendingEffects(state)) {
    const problem = deferred?.reason ?? (request.kind === 'agent' ? overBudget : undefined);
    if (!isOptional(request) || problem === undefined) continue;
    withdraw(decision, id);
    giveUp(decision, request, oneLine(problem));
  }
}
