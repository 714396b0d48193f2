import * as z from 'zod';
import { Count, FrozenFile } from '../../base/primitives.js';
import { Baseline, CheckDefinition } from '../values/check-definition.js';
import { TaskDefinition } from '../values/task-definition.js';
import { Verdict } from './attempts.js';

const task = z.string();

/** A task that was finished, or had failed, before the run. */
export const ImportedTask = z.strictObject({
  task,
  status: z.enum(['DONE', 'FAILED']),
  output: z.string().optional(),
  error: z.string().optional(),
  tokens: Count.optional(),
  durationMs: Count.optional(),
  /** The task file that marks it. Absent for DARE's state.json. */
  from: z.string().optional(),
});
export type ImportedTask = z.infer<typeof ImportedTask>;

export const taskEvents = {
  'tasks.declared': z.strictObject({ tasks: z.array(TaskDefinition) }),
  /** The DAG gained tasks and is otherwise as it was, so this is now its frozen form. */
  'dag.extended': z.strictObject({ file: FrozenFile }),
  'task.amended': z.strictObject({ task, definition: TaskDefinition }),
  'task.removed': z.strictObject({ task }),
  'task.imported': ImportedTask,
  /** `--parallel-hint`: an agent in an editor has taken it. */
  'task.taken': z.strictObject({ task }),
  'task.failed': z.strictObject({ task, reason: z.string() }),
  /** With `anew`, a task that had landed needs new evidence. */
  'task.reset': z.strictObject({ task, anew: z.literal(true).optional() }),
  /**
   * A DONE task is reopened, to be fixed on top of the branch. When the clean check is the cause, `check` is what
   * failed, and `verdict` replaces the one that let the task land.
   */
  'task.reopened': z.strictObject({
    task,
    reason: z.string(),
    check: CheckDefinition.optional(),
    verdict: Verdict.optional(),
  }),
  'baseline.frozen': z.strictObject({ task, baseline: Baseline }),
};
