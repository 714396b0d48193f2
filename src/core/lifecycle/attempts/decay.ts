import { plural } from '../../base/text.js';
import type { Failure, Verdict } from '../../schema/events/attempts.js';
import type { LoopSettings } from '../../schema/values/settings.js';

export interface LoopRules extends LoopSettings {
  readonly maxRepairIterations: number;
  /** Rejections by the examiner. */
  readonly maxRounds?: number;
  /** The number of the attempt that failed. It runs on past an approval, which starts the count anew. */
  readonly attempt?: number;
  /** How many splits made this task. */
  readonly depth: number;
}

type Step = Pick<Verdict, 'action' | 'reason' | 'saturated'>;

function isSaturated(failures: readonly Failure[], window: number): boolean {
  const recent = failures.slice(-window);
  return recent.length === window && recent.every(({ signature }) => signature === recent[0]?.signature);
}

/** What follows a failed attempt. The cap wins over saturation, so a stuck agent always reaches a person. */
export function nextStep(failures: readonly Failure[], rules: LoopRules): Step {
  const saturated = isSaturated(failures, rules.saturationWindow);
  const step = (action: Step['action'], reason: string): Step => ({ action, reason, saturated });
  const earlier = (rules.attempt ?? 0) - failures.length;
  const uncounted = earlier > 0 ? `, not counting ${plural(earlier, 'earlier one')}` : '';
  if (failures.length >= rules.maxAttempts)
    return step('ESCALATE', `all ${rules.maxAttempts} attempts are used${uncounted}`);
  if (failures.filter(({ check }) => check === 'formal').length > rules.maxRepairIterations) {
    return step('ESCALATE', `the proof still fails after ${rules.maxRepairIterations} repairs`);
  }
  const rounds = failures.filter(({ check }) => check === 'examiner').length;
  if (rounds >= (rules.maxRounds ?? Infinity))
    return step('ESCALATE', `the examiner rejected it ${plural(rounds, 'time')}`);
  if (rules.policy === 'fixed' || !saturated) {
    return step(
      'CONTINUE',
      `${failures.length} of ${rules.maxAttempts} attempts used${uncounted} (${rules.policy} policy)`,
    );
  }

  const stuck = `the same failure ${rules.saturationWindow} times in a row`;
  switch (rules.onSaturation) {
    case 'escalate':
      return step('ESCALATE', stuck);
    case 'replan':
      return rules.depth < rules.maxDepth
        ? step('REPLAN', stuck)
        : step('ESCALATE', `${stuck}, and maxDepth is reached`);
    case 'fresh-start':
      // An agent that changes nothing has already been starting afresh each time.
      return step(failures.at(-1)?.check === 'no-change' ? 'ESCALATE' : 'FRESH_START', stuck);
  }
}
