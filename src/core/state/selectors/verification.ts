import type { Overrides } from '../../schema/values/scope.js';
import type { State } from '../model/state.js';

export function isVerified(state: State, overrides: Overrides): boolean {
  return overrides.verify ?? state.scope.settings.verification.enabled ?? false;
}

/** Existing tests are guarded unless verification is explicitly switched off. */
export function guardsTests(state: State, overrides: Overrides): boolean {
  const { enabled, antiTamper } = state.scope.settings.verification;
  return (overrides.verify ?? enabled ?? true) && antiTamper.enabled;
}
