import type { Entry, EventData } from '../../../../core/schema/events/table.js';
import type { Call, PastAttempt } from '../history/attempts.js';
import type { Scene } from '../run/scene.js';

/** One candidate of one attempt of a task. */
export interface Selection {
  readonly scene: Scene;
  readonly id: string;
  /** The entries of this task only. */
  readonly entries: readonly Entry[];
  /** Absent before the first attempt. */
  readonly attempt?: PastAttempt;
  readonly candidate: number;
}

/** Absent if an editor's agent did the work. */
export function builderCallOf({ attempt, candidate }: Selection): Call | undefined {
  return attempt?.calls.findLast(({ request }) => request.role === 'builder' && request.candidate === candidate);
}

export function submissionOf({ attempt, candidate }: Selection): EventData<'work.submitted'> | undefined {
  return attempt?.submissions.find((submission) => submission.candidate === candidate);
}
