import { onBuilderAnswered } from '../lifecycle/attempts/builder.js';
import { builderPrompt, plannerPrompt } from '../lifecycle/attempts/prompt.js';
import { onPlannerAnswered } from '../lifecycle/attempts/replan.js';
import type { Decision } from '../lifecycle/decision.js';
import { onExaminerAnswered } from '../lifecycle/examination/examine.js';
import { peopleSection } from '../lifecycle/pending/notes.js';
import type { AgentRequest, AgentRequestOf, AgentRole, PromptPart } from '../schema/events/effects.js';
import type { AgentOutcome } from '../schema/values/agent-outcome.js';
import type { State } from '../state/model/state.js';
import type { Task } from '../state/model/task.js';
import { notesFor } from '../state/selectors/notes.js';
import { taskById } from '../state/selectors/tasks.js';
import { onLensAnswered } from '../workflows/coordinated/assess.js';
import { onCouncilAnswered } from '../workflows/council/stage.js';
import { onForgeAnswered } from '../workflows/forge/decide.js';
import { onValidatorAnswered } from '../workflows/missions/validate.js';
import { onPlanAgentAnswered } from '../workflows/plans/decide.js';

type AnswerHandler<Role extends AgentRole> = (
  decision: Decision,
  request: AgentRequestOf<Role>,
  outcome: AgentOutcome,
) => void;

const ANSWER_HANDLERS: { [Role in AgentRole]: AnswerHandler<Role> } = {
  builder: onBuilderAnswered,
  planner: onPlannerAnswered,
  examiner: onExaminerAnswered,
  plan: onPlanAgentAnswered,
  forge: onForgeAnswered,
  council: onCouncilAnswered,
  validator: onValidatorAnswered,
  lens: onLensAnswered,
};

/** An agent has answered, or has failed by its own fault. */
export function onAgentAnswered<Role extends AgentRole>(
  decision: Decision,
  request: AgentRequestOf<Role>,
  outcome: AgentOutcome,
): void {
  const role: Role = request.role;
  ANSWER_HANDLERS[role](decision, request, outcome);
}

/** `view` lets a report compose the prompt with part of the task left out. */
export function promptFor(
  state: State,
  request: AgentRequest,
  view = (task: Task): Task => task,
): readonly PromptPart[] {
  // The prompts of an examiner and a validator hold the notes on their own tasks already.
  if (request.role === 'examiner' || request.role === 'validator') return request.prompt;
  if ('prompt' in request) return [...request.prompt, ...peopleSection(notesFor(state))];
  const compose = request.role === 'planner' ? plannerPrompt : builderPrompt;
  return compose(state, view(taskById(state, request.task)));
}
