import { printable } from '../../../core/base/text.js';
import { builderPrompt, objectionsPrompt } from '../../../core/lifecycle/attempts/prompt.js';
import type { Complexity } from '../../../core/schema/values/task-definition.js';
import type { Task } from '../../../core/state/model/task.js';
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

/** An agent in an editor gets no new prompt after a failure, so it is shown the examiner's tests with the verdict. */
export async function objectionsTo({ state, blobs }: Run, task: Task): Promise<string | undefined> {
  if (task.status !== 'FAILED') return undefined;
  return printable(await renderPrompt(objectionsPrompt(state, task), blobs, blobs.path)).trim() || undefined;
}
