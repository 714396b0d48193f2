import { statSync } from 'node:fs';
import { onAwakeTime } from '../../../system/process/awake.js';
import type { Child } from '../../../system/process/processes.js';

export interface IdleWatch {
  /** Call it when the program writes to stdout. Stderr is watched automatically. */
  touch(): void;
  /** Whether the program was stopped for being idle. */
  fired(): boolean;
}

export function stopWhenIdle(child: Child, idleSeconds: number | undefined): IdleWatch {
  let silentMs = 0;
  let logSize = 0;
  let fired = false;
  const touch = (): void => {
    silentMs = 0;
  };
  if (idleSeconds !== undefined) {
    const done = onAwakeTime((ms) => {
      silentMs += ms;
      const size = statSync(child.logFile, { throwIfNoEntry: false })?.size ?? 0;
      if (size !== logSize) touch();
      logSize = size;
      if (silentMs < idleSeconds * 1000) return;
      fired = true;
      child.stop();
    });
    child.exited.then(done, done);
  }
  return { touch, fired: () => fired };
}
