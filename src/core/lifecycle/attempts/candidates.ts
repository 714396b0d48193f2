import { invariant } from '../../base/refusal.js';
import type { Failure } from '../../schema/events/attempts.js';
import { failsAsBase } from '../../schema/values/base-failures.js';
import { routeOf } from '../../schema/values/route.js';
import type { Attempt, Submission } from '../../state/model/attempt.js';
import { isLanding } from '../../state/model/attempt.js';
import type { Task } from '../../state/model/task.js';
import { isStopped } from '../../state/selectors/run-status.js';
import { attemptOf, taskAt } from '../../state/selectors/tasks.js';
import { currentTrial, judgeTrial } from '../../state/selectors/trials.js';
import { checkSlots } from '../../state/selectors/turns.js';
import { haltsForBase } from '../base-check/check.js';
import type { Decision } from '../decision.js';
import { withdraw } from '../pending/withdraw.js';
import { stopForFault } from '../trials/faults.js';
import { checksFor } from '../trials/select.js';
import { openTrial } from '../trials/trials.js';
import { type ScoredCandidate, scoreCandidate, selectWinner } from './best-of.js';
import { checkFailure, failure } from './failure.js';
import { leakFailure } from './leak.js';
import { restartAfterRace } from './start.js';
import { failAttempt } from './verdict.js';

/** Takes each attempt from submitted work to the landing queue, through a contest if it has several candidates. */
export function advanceCandidates(decision: Decision): void {
  for (const slot of decision.state.active) {
    const task = taskAt(decision.state, slot);
    const attempt = attemptOf(task);
    const submissions = attempt.candidates.flatMap((candidate) => candidate.submission ?? []).map(failIfLeaking);
    const isWaiting = attempt.phase.is !== 'building' || submissions.length < attempt.candidates.length;
    if (isWaiting || isStopped(decision.state)) continue;
    const [sole] = submissions;
    if (submissions.length > 1) compareCandidates(decision, task, submissions);
    else if (sole?.failure) failAttempt(decision, task, { failure: sole.failure, carry: carryOf(attempt, sole) });
    else enqueue(decision, task);
    restartAfterRace(decision, task.definition.id);
  }
}

/** Work that has lost a race goes to the front, unless the entry there is already landing. */
function enqueue(decision: Decision, { definition, carry }: Task): void {
  const [front] = decision.state.queue;
  const first = carry?.lostRace && (front === undefined || !isLanding(taskAt(decision.state, front).attempt));
  decision.emit('task.queued', { task: definition.id, ...(first && { first }) });
}

/** The same for an agent's work and an editor's. An agent that is blocked still reaches a person. */
function failIfLeaking(submission: Submission): Submission {
  const leak = submission.failure?.check === 'blocked' ? undefined : leakFailure(submission.work?.leaks);
  return leak ? { ...submission, failure: leak } : submission;
}

function carryOf(attempt: Attempt, { work, session }: Submission) {
  const changed = work && work.rev.tree !== attempt.base.tree;
  return { work: changed ? { base: attempt.base, rev: work.rev } : undefined, session };
}

function compareCandidates(decision: Decision, task: Task, submissions: readonly Submission[]): void {
  const { id } = task.definition;
  const attempt = attemptOf(task);
  const entrants = [...submissions.entries()];
  if (attempt.overrides.prerank ?? decision.state.scope.settings.verification.prerank.enabled) {
    entrants.sort(([, a], [, b]) => (b.prerank ?? 0) - (a.prerank ?? 0));
  }

  const results = {
    passed: [] as ScoredCandidate[],
    suspect: [] as ScoredCandidate[],
    failures: new Map<number, Failure>(),
  };
  for (const [place, { work, failure: fault }] of entrants) {
    const candidate = place + 1;
    if (fault) {
      results.failures.set(candidate, fault);
      continue;
    }
    const trialId = attempt.candidates[place]?.trial;
    const trial = currentTrial(decision.state, trialId);
    if (!trial) {
      withdraw(decision, trialId);
      if (checkSlots(decision.state) === 0) continue;
      const about = {
        task: id,
        attempt: attempt.number,
        candidate,
        base: attempt.base.tree,
        subject: work?.rev ?? attempt.base,
      };
      openTrial(decision, { purpose: 'candidate', ...about }, checksFor(decision.state, task, attempt, about.base, []));
      continue;
    }
    const judgement = judgeTrial(trial);
    if (judgement.is === 'errored') {
      stopForFault(decision, id, judgement.result);
      return;
    }
    if (judgement.is === 'failed') results.failures.set(candidate, checkFailure(id, judgement.check, judgement.result));
    if (judgement.is === 'passed' || judgement.is === 'suspect')
      results[judgement.is].push(scoreCandidate(candidate, trial));
  }
  if (results.passed.length + results.suspect.length + results.failures.size < submissions.length) return;

  // A suspect candidate wins only for want of a clean one, and a person is then asked.
  const winner = selectWinner(results.passed) ?? selectWinner(results.suspect);
  if (winner) {
    recordWinner(decision, task, winner, `${results.passed.length} of ${submissions.length} candidates passed`);
    return;
  }
  const why = noViableCandidate(results.failures);
  if (!haltsForBase(decision, task, why)) failAttempt(decision, task, { failure: why });
}

function recordWinner(decision: Decision, task: Task, { candidate }: ScoredCandidate, reason: string): void {
  const attempt = attemptOf(task);
  const about = { task: task.definition.id, attempt: attempt.number };
  decision.emit('winner.selected', { ...about, candidate, reason });
  if (routeOf(decision.state).workspace === 'worktree') {
    enqueue(decision, task);
    return;
  }
  const winner = invariant(attempt.candidates[candidate - 1]?.submission?.work, 'a winner submitted work').rev;
  decision.emit('promotion.requested', { ...about, from: attempt.from ?? attempt.base, winner });
}

function noViableCandidate(failures: ReadonlyMap<number, Failure>): Failure {
  const inOrder = [...failures].sort(([a], [b]) => a - b);
  const first = invariant(inOrder[0], 'a contest has candidates')[1];
  if (inOrder.every(([, { check }]) => check === 'blocked')) return first;
  const reasons = inOrder.map(([candidate, { check, summary }]) => `candidate ${candidate}: ${check}: ${summary}`);
  const output = [...reasons, first.output ?? ''].join('\n').trim();
  const cause = inOrder.every(([, other]) => other.cause === first.cause) ? first.cause : undefined;
  const ofBase = inOrder.every(([, other]) => failsAsBase(other)) && {
    findings: first.findings,
    exitCode: first.exitCode,
  };
  return {
    ...failure('best-of-n', `NoViableCandidate: all ${failures.size} candidates failed`, output),
    cause,
    ...ofBase,
  };
}
