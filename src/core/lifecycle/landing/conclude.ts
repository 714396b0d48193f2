import type { Failure } from '../../schema/events/attempts.js';
import type { Finding } from '../../schema/values/check-result.js';
import { isDoubt, isSameFinding } from '../../schema/values/check-result.js';
import { chosen } from '../../state/model/attempt.js';
import type { Task } from '../../state/model/task.js';
import type { Trial } from '../../state/model/trial.js';
import { examinerFor } from '../../state/selectors/examiner.js';
import { examinationOfWork, justifiedIn, NOT_ACCEPTED, settledFor, waivedFor } from '../../state/selectors/rulings.js';
import { isPlainMerge, openMergeOf } from '../../state/selectors/sync.js';
import { attemptOf } from '../../state/selectors/tasks.js';
import { judgeTrial } from '../../state/selectors/trials.js';
import { checkFailure, failure } from '../attempts/failure.js';
import type { Rejection } from '../attempts/verdict.js';
import { failAttempt, holdForBudget, holdForPerson, passAttempt } from '../attempts/verdict.js';
import { haltsForBase } from '../base-check/check.js';
import type { Decision } from '../decision.js';
import type { Progress } from '../examination/examine.js';
import { advanceExamination } from '../examination/examine.js';
import { examinerFailure } from '../examination/result.js';
import { stopForFault } from '../trials/faults.js';
import { failsOnlyMerged } from './race.js';

type Examined = Exclude<Progress, { is: 'pending' }> | undefined;

/** Work is examined once it has passed the cheaper checks, doubts apart. Returns nothing if it needs no examiner. */
export function examine(decision: Decision, task: Task, trial: Trial): Progress | undefined {
  const examiner = examinerFor(decision.state, task.definition, attemptOf(task).overrides);
  const waived = waivedFor(task);
  if (!examiner || waived.some(({ rule }) => rule === NOT_ACCEPTED)) return undefined;
  const judgement = judgeTrial(trial, waived);
  if (judgement.is !== 'passed' && judgement.is !== 'suspect') return undefined;
  if (judgement.is === 'passed' && isPlainMerge(decision.state, task)) return undefined;
  const suspects = judgement.is === 'suspect' ? judgement.findings : [];
  return advanceExamination(decision, task, examiner, without(suspects.filter(isDoubt), waived));
}

function without(findings: readonly Finding[], others: readonly Finding[]): Finding[] {
  return findings.filter((finding) => !others.some((other) => isSameFinding(finding, other)));
}

export function willLand(task: Task, trial: Trial, examined: Examined): boolean {
  const isAccepted = !examined || (examined.is === 'finished' && examined.result.outcome === 'accepted');
  return isAccepted && judgeTrial(trial, settledFor(task)).is === 'passed';
}

/** The one route to DONE, for the first entry of the queue. */
export function conclude(decision: Decision, task: Task, trial: Trial, examined: Examined): void {
  const { id } = task.definition;
  const { head } = decision.state;
  if (!willLand(task, trial, examined)) {
    turnBack(decision, task, trial, examined);
    return;
  }
  passAttempt(decision, task, trial);
  const { tree } = trial.subject;
  const merged = openMergeOf(decision.state, task)?.upstream;
  if (tree === head.tree && !merged) decision.emit('task.landed', { task: id, rev: head, trial: trial.id });
  else decision.emit('landing.requested', { task: id, parent: head, merged, tree, at: decision.at });
}

/** Work that does not land goes back to its builder, or waits for a person or for the environment to be mended. */
function turnBack(decision: Decision, task: Task, trial: Trial, examined: Examined): void {
  const { id } = task.definition;
  const carry = { work: { base: decision.state.head, rev: trial.subject }, session: chosen(attemptOf(task))?.session };
  const rejection = (why: Failure): Rejection => ({ failure: why, trial: trial.id, carry });
  const judgement = judgeTrial(trial, settledFor(task));
  const ruled = justifiedIn(examinationOfWork(task)).map(({ doubt }) => doubt);
  const suspects = judgement.is === 'suspect' ? without(judgement.findings, ruled) : waivedFor(task);

  if (examined?.is === 'errored') {
    stopForFault(decision, id, examined.result);
  } else if (examined?.is === 'over-budget') {
    holdForBudget(decision, task, rejection(failure('budget', examined.reason)));
  } else if (examined?.result.outcome === 'rejected') {
    failAttempt(decision, task, rejection(examinerFailure(examined.result)));
  } else if (examined && examined.result.outcome !== 'accepted') {
    const why = examinerFailure(examined.result);
    const notAccepted = { rule: NOT_ACCEPTED, severity: 'suspect', personOnly: true, message: why.summary } as const;
    holdForPerson(decision, task, rejection(why), [...suspects, notAccepted]);
  } else if (judgement.is === 'errored') {
    stopForFault(decision, id, judgement.result);
  } else if ('check' in judgement) {
    const why = checkFailure(id, judgement.check, judgement.result);
    if (judgement.is === 'suspect' && !isFirstWithoutRedTest(task, why)) {
      holdForPerson(decision, task, rejection(why), suspects);
      return;
    }
    if (haltsForBase(decision, task, why)) return;
    const isRace = !openMergeOf(decision.state, task) && failsOnlyMerged(decision, task, trial, judgement.check);
    if (isRace) failAttempt(decision, task, { ...rejection(why), carry: { ...carry, lostRace: true } });
    else if (isRace === false) failAttempt(decision, task, rejection(why));
  }
}

/** With no examiner to rule on it, the builder gets one chance to add a red test before a person is asked. */
function isFirstWithoutRedTest({ failures, verdict }: Task, why: Failure): boolean {
  const lacksRedTest = (other: Failure | undefined): boolean => other?.cause === 'baseline-missing';
  return lacksRedTest(why) && ![...failures, verdict?.failure].some(lacksRedTest);
}
