import { showSpend } from '../../base/spend.js';
import { head } from '../../base/text.js';
import type { Grading } from '../../schema/events/coordinated.js';
import type { Work } from '../../schema/values/agent-outcome.js';
import { assessmentOf } from '../../state/model/coordinated.js';
import type { State } from '../../state/model/state.js';
import type { Reopening, Task } from '../../state/model/task.js';
import { changeOf } from '../../state/model/workflows.js';
import { type CheckReport, lastChecksOf } from '../../state/selectors/evidence.js';
import { standings } from '../../state/selectors/standing.js';
import { taskAt } from '../../state/selectors/tasks.js';

/** Limits the page's size, so that a phone can open the course of a run with thousands of tasks. */
export const TOLD_IN_FULL = 200;
const PROMPT_CHARS = 4000;

/** What one unit was asked, what it changed, and why it counts as done. */
export interface Lesson {
  readonly id: string;
  readonly title: string;
  readonly rank: number;
  readonly parents: readonly string[];
  readonly attempts: number;
  readonly change?: Work;
  readonly details?: LessonDetails;
}

export interface LessonDetails {
  /** Absent for a unit that only ran its proofs. */
  readonly asked?: string;
  readonly said?: string;
  readonly failures: readonly string[];
  /** If there is one, the unit's `change` and `commit` are those of its last fix. */
  readonly reopenings: readonly Reopening[];
  readonly notes: readonly string[];
  readonly checks: readonly CheckReport[];
  readonly commit?: string;
  readonly cost?: string;
  readonly assessment?: Grading;
}

function detailsOf(state: State, task: Task): LessonDetails {
  const { definition, failures, verdict, landed, spend, output } = task;

  return {
    asked: definition.prompt === null ? undefined : head(definition.prompt.trim() || definition.title, PROMPT_CHARS),
    said: output?.trim() || undefined,
    failures: failures.map(({ summary }) => summary),
    reopenings: task.reopenings ?? [],
    notes: verdict?.notes ?? [],
    checks: lastChecksOf(state, task),
    commit: landed?.rev.commit,
    cost: spend.calls > 0 ? showSpend(spend) : undefined,
    assessment: assessmentOf(state, task)?.grading,
  };
}

/** In the order in which they landed, which is the order of the branch. */
export function lessonsOf(state: State): Lesson[] {
  const landedAt = ({ task }: { task: Task }): number => task.landed?.seq ?? 0;
  return standings(state)
    .toSorted((a, b) => landedAt(a) - landedAt(b))
    .map(({ task, rank }, place) => ({
      id: task.definition.id,
      title: task.definition.title,
      rank,
      parents: task.parents.map((slot) => taskAt(state, slot).definition.id),
      attempts: task.attempts,
      change: changeOf(state, task),
      details: place < TOLD_IN_FULL ? detailsOf(state, task) : undefined,
    }));
}
