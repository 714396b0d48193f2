import { withRuntime } from '../../schema/values/base-failures.js';
import type { State } from '../../state/model/state.js';
import { baseTrial } from '../../state/selectors/base-check.js';
import { judgeTrial, knownFailuresOf } from '../../state/selectors/trials.js';
/** The status of the base check. `known` is a red base whose failures can be excused one by one. */
export interface BaseStanding {
  readonly status: 'pending' | 'passed' | 'known' | 'failed' | 'errored';
  readonly detail: string;
  /** The line of the journal that asked for the trial. */
  readonly trial: number;
}

/** `undefined` for a run that has none. */
export function baseStanding(state: State): BaseStanding | undefined {
  const trial = baseTrial(state);
  if (!trial) return undefined;
  const standing = (status: BaseStanding['status'], detail: string): BaseStanding => ({
    status,
    detail,
    trial: trial.id,
  });
  const judgement = judgeTrial(trial);
  if (judgement.is === 'pending') return standing('pending', 'the gates have yet to run on the untouched tree');
  if (judgement.is === 'failed' || judgement.is === 'errored') {
    const since = state.lastLanding ? 'landed work has mended that' : 'tasks go one at a time until one lands';
    return standing(judgement.is, `${withRuntime(judgement.result.summary, judgement.result)}; ${since}`);
  }
  const known = knownFailuresOf(trial).map(({ message }) => message);
  return known.length > 0
    ? standing('known', withRuntime(known.join('; '), ...trial.evidence.map((found) => found?.result)))
    : standing('passed', 'the untouched tree passes the gates');
}
