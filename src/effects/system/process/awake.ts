const TICK_MS = 100;
/** A tick this late means that this process, or the whole machine, was suspended. */
const SUSPENDED_MS = 1000;

/**
 * Reports elapsed time in short steps, until the returned function is called. Time while the machine is suspended is
 * left out, so that a suspension does not cause a timeout.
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
