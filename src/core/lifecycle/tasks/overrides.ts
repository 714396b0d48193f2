import { type Refusal, refuse } from '../../base/refusal.js';
import type { Overrides, Scope } from '../../schema/values/scope.js';
import type { Settings } from '../../schema/values/settings.js';

/** The first flag that asks for less verification than the config does. */
export function relaxingFlag({ verify, formal, knownFailures, noBehaviourChange }: Overrides): string | undefined {
  if (verify === false) return '--no-verify';
  if (formal === false) return '--no-formal';
  if (knownFailures) return '--known-failures';
  return noBehaviourChange === undefined ? undefined : '--no-behaviour-change';
}

export function findOverridesFault({ settings: { verification } }: Scope, overrides: Overrides): Refusal | undefined {
  const flag = relaxingFlag(overrides);
  if (verification.locked && flag)
    return refuse('refused', `${flag} is forbidden by verification.locked`, 'leave the flag out');
  if (overrides.noBehaviourChange?.trim() === '')
    return refuse('bad-input', '--no-behaviour-change needs a reason', 'say why no test can show this work');
  const { max } = verification.bestOfN;
  if (overrides.bestOf !== undefined && overrides.bestOf > max) {
    return refuse(
      'refused',
      `--best-of ${overrides.bestOf} is above verification.bestOfN.max, which is ${max}`,
      `ask for at most ${max}`,
    );
  }
  return undefined;
}

/** `check` always reviews and verifies. Mutation needs a tool, so it runs only where the config asked for verification. */
export function settingsForCheck(settings: Settings): Settings {
  const { review, verification } = settings;
  const mutation = {
    ...verification.mutation,
    enabled: verification.enabled === true && verification.mutation.enabled,
  };
  return {
    ...settings,
    review: { ...review, onComplete: true },
    verification: { ...verification, enabled: true, mutation },
  };
}
