import { oneLine } from '../../base/text.js';
import type { State } from '../model/state.js';
import { allPending } from './effects.js';

const SHOWN_WAITS = 5;

/** The calls that a rate or usage limit still holds back, in words. */
export function waitsOf(state: State, now: number): string[] {
  const waits = allPending(state).flatMap(({ request: { task }, deferred }) => {
    if (!deferred || deferred.until <= now) return [];
    // biome-ignore lint/style/noRestrictedGlobals: it formats a given instant, and reads no clock
    const until = new Date(deferred.until).toISOString();
    return [`${task === undefined ? '' : `[${task}] `}${oneLine(deferred.reason, 300)} (until ${until})`];
  });
  return waits.slice(0, SHOWN_WAITS);
}
