import { useEffect, useState } from 'preact/hooks';
import type { ViewModel } from './view-model.js';

const TICK_MS = 1000;

/** The time to display. It advances only while a driver is known to be running. */
export function useTime({ state, journal, isPresent, isOnline }: ViewModel): number {
  const isTicking = isPresent && isOnline && journal.driven;
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (!isTicking) return undefined;
    const timer = setInterval(() => setNow(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [isTicking]);
  return Math.max(Date.parse(state.last.at), isTicking ? now : 0);
}
