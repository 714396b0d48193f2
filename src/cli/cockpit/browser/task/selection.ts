import type { Entry, EventData } from '../../../../core/schema/events/table.js';
import type { DoubtRuling } from '../../../../core/schema/values/examination.js';
import type { Trial } from '../../../../core/state/model/trial.js';
import { trialAt } from '../../../../core/state/selectors/trials.js';
import type { Call, PastAttempt } from '../history/attempts.js';
import type { ViewModel } from '../run/view-model.js';

/** One candidate of one attempt of a task. */
export interface Selection {
  readonly viewModel: ViewModel;
  readonly id: string;
  /** The entries of this task only. */
  readonly entries: readonly Entry[];
  /** Absent before the first attempt. */
  readonly attempt?: PastAttempt;
  readonly candidate: number;
}

type Candidate = Pick<Selection, 'attempt' | 'candidate'>;

/** Absent if an editor's agent did the work. */
export function builderCallOf({ attempt, candidate }: Candidate): Call | undefined {
  return attempt?.calls.findLast(({ request }) => request.role === 'builder' && request.candidate === candidate);
}

export function submissionOf({ attempt, candidate }: Candidate): EventData<'work.submitted'> | undefined {
  return attempt?.submissions.find((submission) => submission.candidate === candidate);
}

/** An entry of the landing queue is checked again whenever what lies under it changes. The last time counts. */
export function trialsOf({ viewModel, attempt, candidate }: Selection): Trial[] {
  const all = attempt?.trials.map((id) => trialAt(viewModel.state, id)) ?? [];
  const landing = candidate === (attempt?.winner ?? 1) ? all.findLast((one) => one.purpose === 'landing') : undefined;
  const rivalry = all.findLast((one) => one.purpose === 'candidate' && one.candidate === candidate);
  return [landing, rivalry].filter((trial) => trial !== undefined);
}

/** The rulings with which an attempt was accepted. Absent if it was not. */
export function rulingsOf(attempt: PastAttempt): readonly DoubtRuling[] | undefined {
  if (!attempt.verdict || attempt.verdict.failure) return undefined;
  // An acceptance also holds for a later attempt that hands in the same tree.
  let examined: PastAttempt | undefined = attempt;
  while (examined && !examined.examination) examined = examined.previous;
  return examined?.examination?.outcome === 'accepted' ? examined.examination.rulings : [];
}
