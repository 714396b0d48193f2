// `--coordinated` observes and records. It can change no outcome, for three reasons: it only acts while the run is
// idle; its lenses spend only what the work has left, and count against no task that joins later; and whatever of its
// own fails, waits or cannot be afforded is written down and dropped.
import type { AgentOutcome } from '../../agents/outcome.js';
import { budgetOf } from '../../budget/caps.js';
import { exhaustedCap } from '../../budget/spend.js';
import { trieValues } from '../../collections/trie.js';
import type { Decision } from '../../decision.js';
import { invariant } from '../../refusal.js';
import type { AgentRequest } from '../../requests/events.js';
import { allPending, pendingEffects } from '../../requests/pending.js';
import { isOptional, type Request } from '../../requests/state.js';
import { withdraw } from '../../requests/withdraw.js';
import type { State } from '../../state.js';
import { allTasks, findTask, taskAt, taskById } from '../../tasks/select.js';
import type { Task } from '../../tasks/state.js';
import { oneLine } from '../../text.js';
import { askJudge, seatOf, whyNoJudge } from '../judges.js';
import { changeOf } from '../state.js';
import type { Inspection, LensReport, Remark } from './events.js';
import { assessRiskTier, grade } from './grade.js';
import { LENSES_BY_TIER, LensAnswer, lensPrompt, lensReport } from './lenses.js';
import { reviewOf } from './state.js';

/** Returns whether there was a task with a new verdict to look at. */
export function requestInspection(decision: Decision): boolean {
  const { state } = decision;
  const slots = state.options.coordinated ? trieValues(state.gates.unreviewed) : [];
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

export function openReview(decision: Decision, id: string, ofPatch: Inspection): void {
  const task = findTask(decision.state, id);
  if (!task) return;
  const inspection = { ...ofPatch, findings: [...findingsOnEvidence(task), ...ofPatch.findings] };
  decision.emit('review.opened', { task: id, riskTier: assessRiskTier(inspection), inspection });
  decision.emit('review.graded', { task: id, grading: grade(inspection.findings) });
}

/** Unlike the work, a lens is held to all that the run has spent. */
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
    const review = reviewOf(state, task);
    const change = changeOf(state, task);
    if (!review || review.lenses.length > 0 || !change || !landed) continue;
    const lenses = LENSES_BY_TIER[review.riskTier];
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
  // An amendment may have removed the task, or had it done again, while the lens looked.
  if (!task || !reviewOf(decision.state, task)?.lenses.includes(report.lens)) return;
  decision.emit('lens.reported', { task: id, report });
  const review = invariant(reviewOf(decision.state, taskById(decision.state, id)), 'the review was opened');
  const inOrder = review.lenses.flatMap((name) => review.reports.find(({ lens }) => lens === name) ?? []);
  if (inOrder.length < review.lenses.length) return;
  const findings = [review.inspection, ...inOrder].flatMap((source) => source.findings);
  decision.emit('review.graded', { task: id, grading: grade(findings) });
}

export function hearLens(decision: Decision, request: AgentRequest, outcome: AgentOutcome): void {
  const { subject, seat } = seatOf(request);
  record(decision, subject, lensReport(seat, outcome));
}

function giveUp(decision: Decision, request: Request, problem: string): void {
  if (request.kind === 'agent') {
    const { subject, seat } = seatOf(request);
    record(decision, subject, { lens: seat, findings: [], problem });
  } else if (request.kind === 'inspection') {
    const unread: Remark = {
      severity: 'warning',
      message: `its patch was not read: ${problem}`,
      sources: ['inspection'],
    };
    for (const id of request.tasks)
      openReview(decision, id, { files: 0, lines: 0, sensitivePaths: [], findings: [unread] });
  }
}

/** The run never waits for a rate limit, a login or a higher budget on a review's account. */
export function dropStalledReviews(decision: Decision): void {
  const { state } = decision;
  const [firstCall] = trieValues(state.agentCalls, 1);
  const overBudget = firstCall && isOptional(firstCall.request) ? whyUnaffordable(state) : undefined;
  for (const { id, request, deferred } of overBudget ? allPending(state) : pendingEffects(state)) {
    const problem = deferred?.reason ?? (request.kind === 'agent' ? overBudget : undefined);
    if (!isOptional(request) || problem === undefined) continue;
    withdraw(decision, id);
    giveUp(decision, request, oneLine(problem));
  }
}
