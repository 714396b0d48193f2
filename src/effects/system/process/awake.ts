const TICK_MS = 100;
/** A tick this late means that this process, or the whole machine, was suspended. */
const SUSPENDED_MS = 1000;

/**
 * Tells how long each short stretch of waking time was, until the returned function is called. A suspension is left
 * out, so a program that ended meanwhile is seen to have ended, and one that slept too has its time left.
 */
export function onAwakeTime(passed: (ms: number) => void): () => void {
  let last = performance.now();
  const timer = setInterval(() => {
    const now = performance.now();
    const ms = now - last;
    last = now;
    if (ms < SUSPENDED_MS) passed(ms);
  }, TICK_MS);
  return () => clearInterval(timer);
}
