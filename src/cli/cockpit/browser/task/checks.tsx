import type { JSX } from 'preact';
import type { Failure, LoopAction } from '../../../../core/schema/events/attempts.js';
import { taskById } from '../../../../core/state/selectors/tasks.js';
import { trialAt } from '../../../../core/state/selectors/trials.js';
import type { PastAttempt } from '../history/attempts.js';
import { Findings } from '../parts/findings.js';
import { capitalised, plain } from '../parts/format.js';
import { Empty, Notice } from '../parts/notice.js';
import { Text } from './blob.js';
import { Review } from './review.js';
import { type Selection, submissionOf } from './selection.js';
import { TrialChecks } from './trial.js';

const ACTIONS: Readonly<Record<LoopAction, string>> = {
  DONE: 'Accepted',
  CONTINUE: 'Try again',
  FRESH_START: 'Start afresh',
  REPLAN: 'Split the task',
  ESCALATE: 'Ask a person',
};

function Ending({ attempt: { verdict, voided } }: { attempt: PastAttempt }): JSX.Element | null {
  if (voided) return <Notice tone="doubtful">This attempt does not count: {plain(voided.message)}.</Notice>;
  if (!verdict) return null;
  return (
    <Notice tone={verdict.failure ? 'bad' : 'good'}>
      <strong>{ACTIONS[verdict.action]}.</strong> {capitalised(plain(verdict.reason))}.
      {verdict.notes?.map((note) => (
        <p key={note}>{capitalised(plain(note))}</p>
      ))}
    </Notice>
  );
}

/** A failure that no check reports, such as an agent's crash or a conflict. */
function OtherFailure({ failure }: { failure: Failure }): JSX.Element {
  return (
    <section class="stack">
      <p class="prose">
        <strong>{failure.check}</strong>: {plain(failure.summary)}
      </p>
      <Findings findings={failure.findings} />
      {failure.output && <Text text={failure.output} />}
    </section>
  );
}

export function Checks(selection: Selection): JSX.Element {
  const { scene, attempt, candidate } = selection;
  if (!attempt) return <Empty title="No attempt has been made" />;
  const all = attempt.trials.map((id) => trialAt(scene.state, id));
  // A queued attempt is checked again whenever the work ahead of it changes. The last trial counts.
  const landing = candidate === (attempt.winner ?? 1) ? all.findLast((one) => one.purpose === 'landing') : undefined;
  const rivalry = all.findLast((one) => one.purpose === 'candidate' && one.candidate === candidate);
  const trials = [landing, rivalry].filter((trial) => trial !== undefined);
  const task = taskById(scene.state, selection.id);
  const submission = submissionOf(selection);
  const failure = submission?.failure ?? attempt.verdict?.failure;
  const isReported = trials.some(({ checks }) => checks.some(({ definition }) => definition.kind === failure?.check));
  return (
    <>
      <Ending attempt={attempt} />
      {failure && !isReported && <OtherFailure failure={failure} />}
      {trials.map((trial) => (
        <TrialChecks key={trial.id} scene={scene} trial={trial} />
      ))}
      {trials.length === 0 && !failure && <Empty title="Nothing has been checked yet" />}
      {attempt.verdict && attempt.verdict.attempt === task.verdict?.attempt && (
        <Review state={scene.state} task={task} />
      )}
      {submission?.output && (
        <section>
          <h3>The agent says</h3>
          <p class="prose quote">{plain(submission.output)}</p>
        </section>
      )}
    </>
  );
}
