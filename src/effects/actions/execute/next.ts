import { builderPrompt } from '../../../core/lifecycle/attempts/prompt.js';
import type { Complexity } from '../../../core/schema/values/task-definition.js';
import { nextTasks } from '../../../core/state/selectors/standing.js';
import { renderPrompt } from '../../executors/agents/prompt.js';
import { type Run, submitCommand } from '../../store/runs/run.js';

export interface Assignment {
  readonly id: string;
  readonly title: string;
  readonly complexity: Complexity;
  readonly prompt: string;
}

/** The tasks to do now, with their prompts. With `take` they become RUNNING, and are not offered again. */
export async function nextAssignments(run: Run, take: boolean): Promise<Assignment[]> {
  const { state } = run;
  const assignments: Assignment[] = [];
  for (const task of nextTasks(state)) {
    const { id, title, complexity = 'MED' } = task.definition;
    assignments.push({
      id,
      title,
      complexity,
      prompt: await renderPrompt(builderPrompt(state, task), run.blobs, run.blobs.path),
    });
  }
  if (take && assignments.length > 0)
    await submitCommand(run, { type: 'take', data: { tasks: assignments.map(({ id }) => id) } });
  return assignments;
}
