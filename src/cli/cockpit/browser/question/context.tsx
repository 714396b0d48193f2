import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { taskOf } from '../../../../core/reports/log/narrate.js';
import type { Approval } from '../../../../core/schema/events/approvals.js';
import type { TaskDefinition } from '../../../../core/schema/values/task-definition.js';
import { type CouncilSession, findCouncilSession, RUN_SESSION } from '../../../../core/state/model/council.js';
import type { State } from '../../../../core/state/model/state.js';
import type { Task } from '../../../../core/state/model/task.js';
import { inOrder } from '../../../../core/state/model/workflows.js';
import { findTask } from '../../../../core/state/selectors/tasks.js';
import { attemptsIn } from '../history/attempts.js';
import { Findings } from '../parts/findings.js';
import { Council } from '../plan/council.js';
import { CourseLink } from '../run/course-link.js';
import type { ViewModel } from '../run/view-model.js';
import { BlobText, Text } from '../task/blob.js';
import { WorkChanges } from '../task/changes.js';
import { Examination } from '../task/examination.js';
import { builderCallOf, submissionOf } from '../task/selection.js';

function describeTask({ id, title, prompt, spec, proof = [] }: TaskDefinition): string {
  const parts = [title !== id && title, prompt?.trim(), spec && `Specification: ${spec.path}`];
  return [...parts, ...proof.map((command) => `Proof: ${command}`)].filter(Boolean).join('\n\n') || id;
}

const asksToBegin = ({ kind }: Approval): boolean => kind === 'tier' || kind === 'council';

function sessionBehind(state: State, approval: Approval): CouncilSession | undefined {
  if (approval.gate === 'council') return findCouncilSession(state, RUN_SESSION);
  const sessions = asksToBegin(approval) ? inOrder(state.workflows.councilSessions) : [];
  return sessions.findLast(({ referral }) => referral?.task === approval.task);
}

/** What the last attempt handed in, why it was stopped, and what its agent said. */
function LastAttempt({
  viewModel,
  task,
  approval,
}: {
  viewModel: ViewModel;
  task: Task;
  approval: Approval;
}): JSX.Element | null {
  const { id } = task.definition;
  const attempt = useMemo(
    () => attemptsIn(viewModel.entries.filter((entry) => taskOf(entry) === id)).at(-1),
    [approval],
  );
  if (!attempt) return null;
  const selection = { attempt, candidate: attempt.winner ?? 1 };
  const submission = submissionOf(selection);
  const answer = builderCallOf(selection)?.outcome?.answer;
  const failure = attempt.verdict?.failure;
  const findings = approval.waives?.findings ?? failure?.findings;
  const said = (answer || submission?.output) && (
    <section>
      <h3>The agent's last message</h3>
      {answer ? <BlobText run={viewModel.id} blob={answer} /> : <Text text={submission?.output ?? ''} />}
    </section>
  );
  return (
    <>
      <Findings findings={findings} />
      <Examination
        run={viewModel.id}
        result={attempt.examination}
        dispute={submission?.dispute}
        earlier={task.counterexamples}
      />
      {approval.kind === 'blocked' ? said : failure?.output && <Text text={failure.output} />}
      {submission?.work?.files.length ? (
        <section>
          <h3>The change, after attempt {attempt.number}</h3>
          <WorkChanges run={viewModel.id} work={submission.work} first={findings?.map(({ file }) => file)} />
        </section>
      ) : null}
      {approval.kind !== 'blocked' && said}
    </>
  );
}

/** What a person needs in order to answer a question. */
export function QuestionContext({ viewModel, approval }: { viewModel: ViewModel; approval: Approval }): JSX.Element {
  const task = approval.task === undefined ? undefined : findTask(viewModel.state, approval.task);
  const session = sessionBehind(viewModel.state, approval);
  return (
    <>
      {task && (
        <section>
          <h3>The task</h3>
          <Text text={describeTask(task.definition)} />
        </section>
      )}
      {session && (
        <ol class="plan">
          <Council sitting={session} />
        </ol>
      )}
      {task && !asksToBegin(approval) && <LastAttempt viewModel={viewModel} task={task} approval={approval} />}
      {approval.gate === 'publish' && (
        <p>
          <CourseLink viewModel={viewModel} />
        </p>
      )}
    </>
  );
}
