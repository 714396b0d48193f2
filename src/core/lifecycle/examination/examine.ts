import { invariant } from '../../base/refusal.js';
import type { AgentRequestOf } from '../../schema/events/effects.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import type { CheckDefinition } from '../../schema/values/check-definition.js';
import type { CheckResult, Finding } from '../../schema/values/check-result.js';
import { isSameFinding } from '../../schema/values/check-result.js';
import { type ExaminationResult, ExaminerAnswer, type Proposal } from '../../schema/values/examination.js';
import { routeOf } from '../../schema/values/route.js';
import { chosen, workOf } from '../../state/model/attempt.js';
import { findPending } from '../../state/model/effect.js';
import { type Examination, effectOfExamination, resultOfExamination } from '../../state/model/examination.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import type { Agent } from '../../state/selectors/agents.js';
import { runOverBudget, taskOverBudget } from '../../state/selectors/budget.js';
import { isReworkedSince, notesFor } from '../../state/selectors/notes.js';
import { examinationOfWork } from '../../state/selectors/rulings.js';
import { attemptOf, findTask, taskById } from '../../state/selectors/tasks.js';
import { currentTrial, judgeTrial } from '../../state/selectors/trials.js';
import { checkSlots } from '../../state/selectors/turns.js';
import type { Decision } from '../decision.js';
import { jsonSchemaOf } from '../pending/prompt.js';
import { withdraw } from '../pending/withdraw.js';
import { openTrial } from '../trials/trials.js';
import { readProposal } from './answer.js';
import { examinerPrompt } from './prompt.js';
import { inconclusive, resultOf } from './result.js';

/** An inconclusive examination is asked once more, and then a person decides. */
const MAX_ASKS = 2;

export type Progress =
  | { readonly is: 'pending' }
  | { readonly is: 'errored'; readonly result: CheckResult }
  | { readonly is: 'over-budget'; readonly reason: string }
  | { readonly is: 'finished'; readonly result: ExaminationResult };

const PENDING: Progress = { is: 'pending' };

/**
 * The examination of the submitted tree. A new place in the queue does not ask again, unless it brings a new doubt. An
 * acceptance also holds for a later attempt that submits the same tree, as after a person's waiver.
 */
function currentExamination(state: State, task: Task, doubts: readonly Finding[]): Examination | undefined {
  const examination = examinationOfWork(task);
  const attempt = attemptOf(task);
  if (!examination || examination.seq < state.amendedAt || isReworkedSince(task, examination.seq)) return undefined;
  if (resultOfExamination(examination)?.outcome !== 'accepted')
    return examination.seq > attempt.seq ? examination : undefined;
  return doubts.every((doubt) => examination.doubts.some((seen) => isSameFinding(doubt, seen)))
    ? examination
    : undefined;
}

/** Takes the examination of a task's submitted work one step further. */
export function advanceExamination(decision: Decision, task: Task, examiner: Agent, doubts: Finding[]): Progress {
  const examination = currentExamination(decision.state, task, doubts);
  if (!examination) return ask(decision, task, examiner, { doubts, ask: 1 });
  const { phase } = examination;
  if (phase.is === 'asking') return awaitAnswer(decision.state, task, phase.effect);
  if (phase.is === 'confirming') return confirm(decision, task, examination, phase.proposal);
  if (phase.result.outcome === 'inconclusive' && examination.ask < MAX_ASKS)
    return ask(decision, task, examiner, { doubts, ask: examination.ask + 1 });
  return phase;
}

/** Where the engine drives, a run that is over its own budget waits as a whole, and the call waits with it. */
function awaitAnswer(state: State, task: Task, effect: number | undefined): Progress {
  const isUnderWay = effect !== undefined && findPending(state, effect)?.owner !== undefined;
  const ofRun = routeOf(state).drivenBy === 'caller' ? runOverBudget(state) : undefined;
  const reason = isUnderWay ? undefined : (taskOverBudget(state, task) ?? ofRun);
  return reason ? { is: 'over-budget', reason: `it cannot be examined, as ${reason}` } : PENDING;
}

function ask(decision: Decision, task: Task, examiner: Agent, about: Pick<Examination, 'doubts' | 'ask'>): Progress {
  const attempt = attemptOf(task);
  const work = workOf(attempt);
  const ofAttempt = { task: task.definition.id, attempt: attempt.number, agent: examiner.name };
  const prompt = examinerPrompt(decision.state, task, about);
  withdraw(decision, effectOfExamination(task.examination));
  decision.emit('examination.started', { ...ofAttempt, tree: work.tree, ...about });
  decision.emit('agent.requested', {
    role: 'examiner',
    ...ofAttempt,
    mode: 'scratch',
    base: chosen(attempt)?.work?.against ?? attempt.base,
    from: work,
    sample: about.ask - 1,
    prompt,
    schema: jsonSchemaOf(ExaminerAnswer),
    doubts: about.doubts.length,
  });
  return PENDING;
}

export function onExaminerAnswered(
  decision: Decision,
  request: AgentRequestOf<'examiner'>,
  outcome: AgentOutcome,
): void {
  const task = taskById(decision.state, request.task);
  const { doubts, attempt } = invariant(task.examination, 'it was started');
  const about = { task: request.task, attempt };
  const proposal = readProposal(outcome, doubts, task.counterexamples ?? []);
  if ('problem' in proposal)
    decision.emit('examination.finished', { ...about, result: inconclusive(proposal.problem) });
  else decision.emit('examination.answered', { ...about, proposal });
}

/** One check for each objection. The words that it may quote are the task's own, and those of people. */
function objectionChecks(state: State, task: Task, proposal: Proposal): CheckDefinition[] {
  const { counterexamples, missing, instructions } = proposal;
  const change = { text: '', spec: chosen(attemptOf(task))?.work?.patch };
  const { title, prompt, spec, parent } = task.definition;
  const whole = parent === undefined ? undefined : findTask(state, parent)?.definition.prompt;
  const said = notesFor(state, [task]).map(({ text }) => text);
  const quotable = { text: [title, prompt, whole, ...said].filter(Boolean).join('\n'), spec: spec?.blob };
  const common = { kind: 'objection', base: attemptOf(task).base.tree, quotable } as const;
  return [
    ...counterexamples.map((counterexample) => ({ ...common, ...counterexample })),
    ...missing.map(({ requirement }) => ({ ...common, requirement })),
    ...instructions.map((requirement) => ({ ...common, quotable: change, requirement })),
  ];
}

function confirm(decision: Decision, task: Task, examination: Examination, proposal: Proposal): Progress {
  const { state } = decision;
  const attempt = attemptOf(task);
  const about = { task: task.definition.id, attempt: attempt.number };
  const checks = objectionChecks(state, task, proposal);
  const trial = currentTrial(state, effectOfExamination(examination));
  if (checks.length > 0 && !trial) {
    withdraw(decision, effectOfExamination(examination));
    const subject = { purpose: 'examination', ...about, base: attempt.base.tree, subject: workOf(attempt) } as const;
    if (checkSlots(decision.state) > 0) openTrial(decision, subject, checks);
    return PENDING;
  }
  const judgement = trial && judgeTrial(trial);
  if (judgement?.is === 'pending') return PENDING;
  if (judgement?.is === 'errored') return { is: 'errored', result: judgement.result };

  const checked = checks.map((_, place) => trial?.evidence[place]?.result);
  const isDisputed = chosen(attempt)?.dispute !== undefined;
  const result = resultOf(proposal, checked, { doubts: examination.doubts, isDisputed });
  decision.emit('examination.finished', { ...about, result });
  return PENDING;
}
