import type { Rev } from '../../base/primitives.js';
import { head, tail } from '../../base/text.js';
import type { Failure } from '../../schema/events/attempts.js';
import type { AgentRequestOf } from '../../schema/events/effects.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import type { State } from '../../state/model/state.js';
import type { Task } from '../../state/model/task.js';
import { openMergeOf } from '../../state/selectors/sync.js';
import { attemptOf, taskById } from '../../state/selectors/tasks.js';
import type { Decision } from '../decision.js';
import { failure } from './failure.js';
import { blockedReason, disputeIn } from './last-line.js';

export function requestBuilders(decision: Decision, id: string, from: Rev): void {
  const task = taskById(decision.state, id);
  const { number: attempt, base, candidates } = attemptOf(task);
  for (const sample of candidates.keys()) {
    const about = { task: id, attempt, candidate: sample + 1 };
    decision.emit('agent.requested', {
      role: 'builder',
      ...about,
      mode: 'build',
      agent: task.definition.agent,
      base,
      from,
      sample,
    });
  }
}

/** Why the work is not worth checking. An agent's own report of success is ignored. */
function faultOf(
  state: State,
  task: Task,
  request: AgentRequestOf<'builder'>,
  outcome: AgentOutcome,
): Failure | undefined {
  const changed = outcome.work !== undefined && outcome.work.rev.tree !== request.base.tree;
  const blocked = blockedReason(outcome.excerpt);
  if (blocked) return failure('blocked', blocked);
  if (outcome.failure && !(outcome.failure.kind === 'denied' && changed)) {
    const [summary = '', ...rest] = outcome.failure.message.split('\n');
    const output = [...rest, outcome.failure.hint ?? ''].join('\n').trim();
    return { ...failure('agent', summary, output || undefined), log: outcome.log };
  }
  // The failure in the clean check may have been flaky, and only another clean trial can tell.
  const mayStay = task.reopened ? task.reopened.check : task.definition.proof?.length;
  // In a merge, git's choice may be right, as where one side deleted a file. The checks find any markers.
  if (changed || mayStay || openMergeOf(state, task)) return undefined;
  // Another tool's list has tasks that only check, and no way to give them a proof. The trial raises a doubt instead.
  if (state.scope.dag.source) return undefined;
  return failure(
    'no-change',
    'the agent changed nothing',
    outcome.excerpt.trim() && `It said: ${outcome.excerpt.trim()}`,
  );
}

/** A long answer ends with its summary, which is what later prompts need. */
export function keptOfAnswer({ scope: { dag } }: State, answer: string): { output: string; ending?: string } {
  const output = head(answer, dag.taskOutputChars);
  return output === answer ? { output } : { output, ending: tail(answer, dag.taskOutputChars) };
}

export function onBuilderAnswered(decision: Decision, request: AgentRequestOf<'builder'>, outcome: AgentOutcome): void {
  const task = taskById(decision.state, request.task);
  decision.emit('work.submitted', {
    task: task.definition.id,
    attempt: attemptOf(task).number,
    candidate: request.candidate,
    work: outcome.work,
    ...keptOfAnswer(decision.state, outcome.excerpt.trim()),
    dispute: disputeIn(outcome.excerpt, task),
    failure: faultOf(decision.state, task, request, outcome),
    session: outcome.session,
    prerank: outcome.prerank,
    durationMs: outcome.durationMs,
  });
}
