import { listSome, plural } from '../../base/text.js';
import type { Carry, Failure } from '../../schema/events/attempts.js';
import { isKnownFailure, KNOWN_FAILURE } from '../../schema/values/base-failures.js';
import type { Finding } from '../../schema/values/check-result.js';
import { routeOf } from '../../schema/values/route.js';
import { chosen, workOf } from '../../state/model/attempt.js';
import { effectOfExamination } from '../../state/model/examination.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import type { Trial } from '../../state/model/trial.js';
import { examinationOfWork, justifiedIn, waivedFor } from '../../state/selectors/rulings.js';
import { openMergeOf } from '../../state/selectors/sync.js';
import { attemptOf, depthOf } from '../../state/selectors/tasks.js';
import { park } from '../approvals/park.js';
import type { Decision } from '../decision.js';
import { withdraw, withdrawWork } from '../pending/withdraw.js';
import { type LoopRules, nextStep } from './decay.js';
import { requestReplan } from './replan.js';

export interface Rejection {
  readonly failure: Failure;
  readonly trial?: number;
  readonly carry?: Carry;
}

function loopRules(state: State, task: Task): LoopRules {
  const { loop, formal, examiner } = state.scope.settings.verification;
  const policy = attemptOf(task).overrides.policy ?? loop.policy;
  return {
    ...loop,
    policy,
    maxRepairIterations: formal.maxRepairIterations,
    maxRounds: examiner?.maxRounds,
    attempt: attemptOf(task).number,
    // A merge lands whole, so it is never split.
    depth: openMergeOf(state, task) ? loop.maxDepth : depthOf(state, task),
  };
}

/** Records why an attempt failed, and acts on what the decay policy makes of it. */
export function failAttempt(decision: Decision, task: Task, rejection: Rejection): void {
  const { id, prompt } = task.definition;
  const { failure } = rejection;
  const about = { task: id, attempt: attemptOf(task).number, ...rejection, saturated: false };
  withdrawWork(decision, id);

  if (failure.check === 'blocked') {
    decision.emit('verdict.reached', { ...about, action: 'ESCALATE', reason: 'the agent says it cannot be done' });
    park(decision, id, 'blocked', failure.summary);
    return;
  }
  // A lost race means that another task landed, so retrying cannot go on for ever and need not be counted.
  if (failure.check === 'conflict' || rejection.carry?.lostRace) {
    decision.emit('verdict.reached', {
      ...about,
      action: 'CONTINUE',
      reason: 'other work landed first, which uses no attempt',
      retry: true,
    });
    return;
  }
  if (prompt === null) {
    decision.emit('verdict.reached', {
      ...about,
      action: 'ESCALATE',
      reason: 'it has no prompt to try again with',
      counted: true,
    });
    return;
  }

  const step = nextStep([...task.failures, failure], loopRules(decision.state, task));
  const unattended = routeOf(decision.state).drivenBy === 'engine';
  const retry = unattended && (step.action === 'CONTINUE' || step.action === 'FRESH_START');
  const kept = step.action === 'CONTINUE' || step.action === 'ESCALATE' ? rejection.carry : undefined;
  const carry = retry && task.carry?.lostRace ? { ...kept, lostRace: true as const } : kept;
  decision.emit('verdict.reached', { ...about, ...step, counted: true, retry, carry });
  if (step.action === 'ESCALATE') park(decision, id, 'escalation', `${step.reason}: ${failure.summary}`);
  if (step.action === 'REPLAN' && unattended) requestReplan(decision, task);
}

/** Running cannot tell whether the work is honest, so a person decides. No attempt is used. */
export function holdForPerson(decision: Decision, task: Task, rejection: Rejection, findings: Finding[]): void {
  const { tree } = workOf(attemptOf(task));
  hold(decision, task, rejection, 'a finding needs a person');
  const reach = findings.every(isKnownFailure) ? '; nothing new fails, and one approval covers the run' : '';
  park(decision, task.definition.id, 'finding', `${rejection.failure.summary}${reach}`, { tree, findings });
}

/** The work is paid for, but its examination cannot be. It waits for a higher budget. */
export function holdForBudget(decision: Decision, task: Task, rejection: Rejection): void {
  hold(decision, task, rejection, 'it waits for a higher budget');
  park(decision, task.definition.id, 'budget', rejection.failure.summary);
}

function hold(decision: Decision, task: Task, rejection: Rejection, reason: string): void {
  const { id } = task.definition;
  const about = { task: id, attempt: attemptOf(task).number, ...rejection, saturated: false };
  withdrawWork(decision, id);
  decision.emit('verdict.reached', { ...about, action: 'ESCALATE', reason });
}

const NOTED_RULES = [KNOWN_FAILURE, 'flaky', 'green-before', 'no-behaviour-change'];

export const describeCombined = (files: readonly string[]): string =>
  `its entries in ${listSome(files)} were put beside those that another task added at the same place`;

/** What a reader of a DONE should know about it. */
function notesOn(state: State, task: Task, trial: Trial): string[] {
  const notes: string[] = [];
  const { prompt, proof } = task.definition;
  if (trial.subject.tree === trial.base && prompt !== null && !task.split && !openMergeOf(state, task)) {
    const held = proof?.length ? '; its proof already held, which is no evidence of new work' : '';
    notes.push(
      `${routeOf(state).drivenBy === 'caller' ? 'nothing changed since the last accepted tree' : 'the agent changed nothing'}${held}`,
    );
  }
  const { dag, files } = state.scope;
  const changed = task.attempt && chosen(task.attempt)?.work?.files;
  if (dag.source && changed?.length === 1 && changed[0] === files.dag?.path)
    notes.push(`nothing changed but the task file, ${changed[0]}`);
  for (const [place, evidence] of trial.evidence.entries()) {
    if (evidence?.flipped)
      notes.push(
        `${trial.checks[place]?.definition.kind} failed on this same tree before: it is flaky, or the machine has changed`,
      );
    const owners = new Set(evidence?.result.excused?.map((excused) => excused.task));
    const count = evidence?.result.excused?.length ?? 0;
    if (count > 0) notes.push(`${plural(count, 'red test')} excused, belonging to ${[...owners].join(', ')}`);
    for (const finding of evidence?.result.findings ?? []) {
      if (NOTED_RULES.includes(finding.rule)) notes.push(finding.message);
    }
  }
  const combined = task.attempt?.combined;
  if (combined) notes.push(describeCombined(combined));
  const rulings = justifiedIn(examinationOfWork(task));
  if (rulings.length > 0) notes.push(`${plural(rulings.length, 'doubt')} ruled justified by the examiner`);
  const waived = waivedFor(task);
  if (waived.length > 0) notes.push(`${plural(waived.length, 'finding')} waived by a person`);
  return notes;
}

export function passAttempt(decision: Decision, task: Task, trial: Trial): void {
  // An approval may have settled the only doubt that the examiner was being asked about.
  withdraw(decision, effectOfExamination(task.examination));
  const notes = notesOn(decision.state, task, trial);
  decision.emit('verdict.reached', {
    task: task.definition.id,
    attempt: attemptOf(task).number,
    action: 'DONE',
    reason: 'every check passed',
    saturated: false,
    trial: trial.id,
    notes: notes.length > 0 ? notes : undefined,
  });
}
