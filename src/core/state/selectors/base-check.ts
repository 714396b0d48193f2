import { dictGet } from '../../base/dict.js';
import { knownFailuresIn } from '../../schema/values/base-failures.js';
import type { CheckDefinition, CheckOf } from '../../schema/values/check-definition.js';
import type { CheckResult } from '../../schema/values/check-result.js';
import { checkName } from '../../schema/values/gates.js';
import type { Overrides } from '../../schema/values/scope.js';
import type { State } from '../model/state.js';
import type { Trial } from '../model/trial.js';
import { movedBase } from './sync.js';
import { currentTrial, judgeTrial, trialAt } from './trials.js';
import { isVerified } from './verification.js';

/** The name of the run's own trial of the tree that it starts from. */
export const BASE_CHECK = 'base-check';

export type GateCheck = CheckOf<'build' | 'test' | 'lint' | 'type'>;

export function baseTrial(state: State): Trial | undefined {
  const id = dictGet(state.runTrials, BASE_CHECK);
  return id === undefined ? undefined : trialAt(state, id);
}

/** The base's failure that nothing can excuse, until some work has landed and so mended it. */
export function baseObstacle(state: State): { check: CheckDefinition; result: CheckResult } | undefined {
  const trial = state.lastLanding ? undefined : baseTrial(state);
  const judgement = trial && judgeTrial(trial);
  return judgement?.is === 'failed' || judgement?.is === 'errored' ? judgement : undefined;
}

export function excusesKnownFailures(state: State, overrides: Overrides = state.options.overrides): boolean {
  return Boolean(state.scope.settings.knownFailures || overrides.knownFailures || state.knownFailuresApproved);
}

/** The trial that says how the gates stand on the head. */
export function trialOfHead(state: State): Trial | undefined {
  return state.lastLanding ? currentTrial(state, state.lastLanding.trial) : baseTrial(state);
}

function resultIn(trial: Trial | undefined, gate: GateCheck): CheckResult | undefined {
  const place = trial?.checks.findIndex(({ definition }) => checkName(definition) === checkName(gate)) ?? -1;
  return trial?.evidence[place]?.result;
}

/** Has each gate compare a failure with `tree`, unless it is known to pass there: it did in the trial `before`. */
export function comparedWith(gates: readonly GateCheck[], tree: string, before: Trial | undefined): GateCheck[] {
  return gates.map((gate) => {
    const status = resultIn(before, gate)?.status;
    return status === 'passed' || status === 'not-applicable' ? gate : { ...gate, onBase: tree };
  });
}

/** Has the gate compare a failure with the run's base, and with where that has moved to, if it was merged. */
export function comparedWithBase(state: State, gate: GateCheck): GateCheck {
  const to = movedBase(state);
  return { ...gate, onBase: state.base.tree, ...(to && { moved: { from: state.base.tree, to } }) };
}

/** The type check, if work must pass one. */
export function typeChecks(state: State, overrides: Overrides): GateCheck[] {
  const isOn = isVerified(state, overrides) && state.scope.settings.verification.typeCheck.enabled;
  return isOn ? [{ kind: 'type', command: state.scope.toolchain.type }] : [];
}

/** For the run's own trials, which raise no new doubt: only gates with known failures in `settled` may have them. */
export function allowingKnown(
  state: State,
  gates: readonly GateCheck[],
  settled: readonly (Trial | undefined)[],
): GateCheck[] {
  return gates.map(({ onBase: _earlier, moved: _since, ...gate }) => {
    const isKnown = settled.some((trial) => knownFailuresIn(resultIn(trial, gate)).length > 0);
    return isKnown ? comparedWithBase(state, gate) : gate;
  });
}
