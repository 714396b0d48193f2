import type { JSX } from 'preact';
import { groupBy } from '../../../../core/base/group-by.js';
import { isCaveat } from '../../../../core/reports/summary/caveats.js';
import { outcomesOf, statusName } from '../../../../core/reports/summary/evidence.js';
import type { LoopAction } from '../../../../core/schema/events/attempts.js';
import { stopsChecking } from '../../../../core/schema/values/check-result.js';
import { trialAt } from '../../../../core/state/selectors/trials.js';
import type { PastAttempt } from '../history/attempts.js';
import { plain } from '../parts/format.js';
import { Notice } from '../parts/notice.js';
import { rulingsOf, type Selection, submissionOf, trialsOf } from './selection.js';

const ACTIONS: Readonly<Record<LoopAction, string>> = {
  DONE: 'Accepted',
  CONTINUE: 'Try again',
  FRESH_START: 'Start afresh',
  REPLAN: 'Split the task',
  ESCALATE: 'Ask a person',
};

export function hasFailed(selection: Selection): boolean {
  const results = trialsOf(selection).flatMap(({ evidence }) => evidence.flatMap((one) => one?.result ?? []));
  return submissionOf(selection)?.failure !== undefined || results.some(stopsChecking);
}

/** Whether the attempt was accepted on less than "every check passed". */
export function hasCaveats({ viewModel, id }: Pick<Selection, 'viewModel' | 'id'>, attempt: PastAttempt): boolean {
  const caveats = viewModel.disclosures.filter((disclosure) => disclosure.task === id && isCaveat(disclosure));
  return caveats.some(({ line }) => line > attempt.seq && line <= attempt.lastSeq);
}

/** It counts the results, since the journal's reason for an acceptance does not tell a pass from a waiver. */
function describeAcceptance({ viewModel }: Selection, attempt: PastAttempt): string {
  const { verdict, skipped } = attempt;
  const outcomes = outcomesOf(
    verdict?.trial === undefined ? undefined : trialAt(viewModel.state, verdict.trial),
    rulingsOf(attempt),
  );
  const groups = [...groupBy(outcomes, ({ status }) => status)].map(
    ([status, some]) => `${[...new Set(some.map(({ check }) => check))].join(', ')} ${statusName(status)}`,
  );
  return [...groups, ...skipped].join('; ');
}

/** How an attempt ended, or the candidate that is shown if another won. */
export function Ending(selection: Selection): JSX.Element | null {
  const { attempt, candidate } = selection;
  if (attempt?.winner !== undefined && attempt.winner !== candidate) {
    const isBad = hasFailed(selection);
    return (
      <Notice tone={isBad ? 'bad' : 'skipped'}>
        <strong>{isBad ? 'This candidate failed.' : 'Not chosen.'}</strong> Candidate {attempt.winner} won.
      </Notice>
    );
  }
  if (attempt?.voided)
    return <Notice tone="doubtful">This attempt does not count: {plain(attempt.voided.message)}.</Notice>;
  if (!attempt?.verdict) return null;
  const { action, failure, reason, notes } = attempt.verdict;
  return (
    <Notice tone={failure ? 'bad' : hasCaveats(selection, attempt) ? 'doubtful' : 'good'}>
      <strong>{ACTIONS[action]}:</strong> {failure ? plain(reason) : describeAcceptance(selection, attempt)}.
      {notes?.map((note) => (
        <p key={note}>{plain(note)}</p>
      ))}
    </Notice>
  );
}
