import * as z from 'zod';
import type { AgentRequestOf } from '../../schema/events/effects.js';
import type { AgentOutcome } from '../../schema/values/agent-outcome.js';
import { TaskDefinition } from '../../schema/values/task-definition.js';
import type { Task } from '../../state/model/task.js';
import { taskById } from '../../state/selectors/tasks.js';
import { park } from '../approvals/park.js';
import type { Decision } from '../decision.js';
import { jsonSchemaOf } from '../pending/prompt.js';
import { declareTasks } from '../tasks/declare.js';

const MAX_SUBTASKS = 12;

const Split = z.object({
  subtasks: z
    .array(
      z.object({
        id: z.string(),
        title: z.string().optional(),
        prompt: z.string(),
        dependsOn: z.array(z.string()).optional(),
      }),
    )
    .min(1)
    .max(MAX_SUBTASKS),
});

export function requestReplan(decision: Decision, task: Task): void {
  const { head } = decision.state;
  const { id, agent } = task.definition;
  const about = { task: id, attempt: task.attempts, agent, base: head, from: head, sample: 0 };
  decision.emit('agent.requested', {
    role: 'planner',
    mode: 'read-only',
    ...about,
    schema: jsonSchemaOf(Split),
  });
}

/** The task keeps its proofs and its tests, and must pass them once its subtasks have landed. */
function subtasksOf(whole: TaskDefinition, split: z.infer<typeof Split>): TaskDefinition[] {
  const named = (id: string): string => `${whole.id}.${id}`;
  return split.subtasks.map((part) => ({
    id: named(part.id),
    title: part.title ?? part.id,
    prompt: part.prompt,
    dependsOn: [...whole.dependsOn, ...new Set(part.dependsOn?.map(named))],
    parent: whole.id,
    complexity: whole.complexity,
    changesTests: whole.changesTests,
    failToPass: false,
    tier: 'T1',
    agent: whole.agent,
  }));
}

export function onPlannerAnswered(decision: Decision, request: AgentRequestOf<'planner'>, outcome: AgentOutcome): void {
  const { definition } = taskById(decision.state, request.task);
  const split = Split.safeParse(outcome.value).data;
  const subtasks = z.array(TaskDefinition).safeParse(split && subtasksOf(definition, split)).data;
  const problem = subtasks
    ? declareTasks(decision, subtasks)?.message
    : (outcome.failure?.message ?? 'its ids are not valid');
  if (problem) park(decision, definition.id, 'escalation', `the agent could not split the task: ${problem}`);
}
