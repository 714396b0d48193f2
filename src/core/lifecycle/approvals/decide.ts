import { isRefusal, type Refusal, refuse } from '../../base/refusal.js';
import { listSome } from '../../base/text.js';
import type { approvalCommands, CommandData } from '../../schema/commands/table.js';
import type { Approval } from '../../schema/events/approvals.js';
import type { State } from '../../state/model/state.js';
import { allTasks, findTask, namedTask } from '../../state/selectors/tasks.js';
import type { Deciders, Decision } from '../decision.js';
import { approve, reject, rulingOn } from './ruling.js';

export interface Question {
  /** What to pass as `--task-id`. */
  readonly subject: string;
  readonly approval: Approval;
  readonly rejected: boolean;
}

/** Every approval that is pending or was rejected. */
export function questionsOf(state: State): Question[] {
  if (state.outcome?.status === 'DONE') return [];
  const ofTasks = allTasks(state).flatMap(({ definition, approval, status }) =>
    approval ? [{ subject: definition.id, approval, rejected: status === 'FAILED' }] : [],
  );
  const ofStages = Object.entries(state.approvals).flatMap(([gate, { approval, ruling }]) => {
    // A task may have the stage's name, but never a colon.
    const subject = findTask(state, gate) ? `gate:${gate}` : gate;
    return ruling?.granted ? [] : [{ subject, approval, rejected: ruling !== undefined }];
  });
  return [...ofTasks, ...ofStages];
}

function questionAbout(state: State, subject: string): Question | Refusal {
  const questions = questionsOf(state);
  const question = questions.find((other) => other.subject === subject.normalize());
  if (question) return question;
  const open = questions.filter(({ rejected }) => !rejected).map((other) => other.subject);
  const hint =
    open.length > 0 ? `waiting for a decision: ${listSome(open)}` : 'nothing in this run waits for a decision';
  const task = namedTask(state, subject);
  if (!isRefusal(task)) return refuse('refused', `task "${subject}" is ${task.status}, not PARKED`, hint);
  return task.hint.startsWith('did you') ? task : { ...task, hint };
}

function rule(
  decision: Decision,
  act: typeof approve,
  { subject, reason, digest }: CommandData<'approve' | 'reject'>,
): Refusal | undefined {
  const question = questionAbout(decision.state, subject);
  if (isRefusal(question)) return question;
  const { id } = decision.state;
  if (question.rejected) {
    return refuse(
      'refused',
      `"${subject}" was rejected`,
      `\`alembic propose ${id} --task-id ${subject}\` opens the question again`,
    );
  }
  if (digest !== undefined && digest !== question.approval.digest) {
    const message = `what "${subject}" asks has changed since it was shown`;
    return refuse('stale', message, 'read the question again, then decide');
  }
  if (question.approval.kind === 'budget' && act === approve) {
    const hint = `resume with a higher one: alembic run --resume ${id} --task-budget-usd N (or --task-budget-tokens N)`;
    return refuse('refused', `${findTask(decision.state, subject)?.definition.id}: ${question.approval.reason}`, hint);
  }
  act(decision, rulingOn(question.approval, decision.actor, reason));
  return undefined;
}

export const approvalDeciders: Deciders<typeof approvalCommands> = {
  approve: (decision, answer) => rule(decision, approve, answer),
  reject: (decision, answer) => rule(decision, reject, answer),

  propose(decision, { subject, reason }) {
    const one = subject === undefined ? undefined : questionAbout(decision.state, subject);
    if (isRefusal(one)) return one;
    for (const { approval } of one ? [one] : questionsOf(decision.state)) {
      decision.emit('approval.proposed', rulingOn(approval, decision.actor, reason));
    }
    return undefined;
  },
};
