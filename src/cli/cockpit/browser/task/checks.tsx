import type { JSX } from 'preact';
import type { Failure } from '../../../../core/schema/events/attempts.js';
import { taskById } from '../../../../core/state/selectors/tasks.js';
import { Findings } from '../parts/findings.js';
import { plain } from '../parts/format.js';
import { Empty } from '../parts/notice.js';
import { Assessment } from './assessment.js';
import { Text } from './blob.js';
import { Ending } from './ending.js';
import { Examination } from './examination.js';
import { rulingsOf, type Selection, submissionOf, trialsOf } from './selection.js';
import { TrialChecks } from './trial.js';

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
  const { viewModel, attempt, candidate } = selection;
  if (!attempt) return <Empty title="No attempt has been made" />;
  const trials = trialsOf(selection);
  const task = taskById(viewModel.state, selection.id);
  const submission = submissionOf(selection);
  const failure = submission?.failure ?? attempt.verdict?.failure;
  const isExamined = failure?.check === 'examiner' && attempt.examination !== undefined;
  const isReported = trials.some(({ checks }) => checks.some(({ definition }) => definition.kind === failure?.check));
  return (
    <>
      <Ending {...selection} />
      {candidate === (attempt.winner ?? 1) && (
        <Examination run={viewModel.id} result={attempt.examination} dispute={submission?.dispute} />
      )}
      {isExamined && failure.output && <Text text={failure.output} />}
      {failure && !isReported && !isExamined && <OtherFailure failure={failure} />}
      {trials.map((trial) => (
        <TrialChecks
          key={trial.id}
          viewModel={viewModel}
          trial={trial}
          rulings={trial.purpose === 'landing' ? rulingsOf(attempt) : undefined}
        />
      ))}
      {trials.length === 0 && !failure && <Empty title="Nothing has been checked yet" />}
      {attempt.verdict && attempt.verdict.attempt === task.verdict?.attempt && (
        <Assessment state={viewModel.state} task={task} />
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
