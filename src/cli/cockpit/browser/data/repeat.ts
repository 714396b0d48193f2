/**
 * Runs `step` again and again, never two at once, and returns how to stop. The page polls because a stream would hold
 * one of the six connections that a browser allows a host, and the seventh tab would hang.
 */
export function repeat(pauseMs: number, step: () => Promise<void>): () => void {
  let isStopped = false;
  async function turn(): Promise<void> {
    if (isStopped) return;
    await step();
    setTimeout(turn, pauseMs);
  }
  void turn();
  return () => {
    isStopped = true;
  };
}
