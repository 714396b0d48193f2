import { statSync } from 'node:fs';
import type { Child } from '../process/processes.js';

export interface IdleWatch {
  /** Call it when the program says something on stdout. Its stderr is noticed without help. */
  touch(): void;
  /** Whether the program was stopped for its silence. */
  fired(): boolean;
}

export function stopWhenIdle(child: Child, idleSeconds: number | undefined): IdleWatch {
  let heardAt = performance.now();
  let logSize = 0;
  let fired = false;
  const touch = (): void => {
    heardAt = performance.now();
  };
  if (idleSeconds !== undefined) {
    const look = (): void => {
      const size = statSync(child.logFile, { throwIfNoEntry: false })?.size ?? 0;
      if (size !== logSize) touch();
      logSize = size;
      if (performance.now() - heardAt < idleSeconds * 1000) return;
      fired = true;
      child.stop();
    };
    const timer = setInterval(look, Math.min(1000, idleSeconds * 100));
    const done = (): void => clearInterval(timer);
    child.exited.then(done, done);
  }
  return { touch, fired: () => fired };
}
