import { type Refusal, refuse } from '../refusal.js';
import type { Overrides, Scope } from './scope.js';

export function findOverridesFault({ settings: { verification } }: Scope, overrides: Overrides): Refusal | undefined {
  if (verification.locked && (overrides.verify === false || overrides.formal === false)) {
    const flag = overrides.verify === false ? '--no-verify' : '--no-formal';
    return refuse('refused', `${flag} is forbidden by verification.locked`, 'leave the flag out');
  }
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
