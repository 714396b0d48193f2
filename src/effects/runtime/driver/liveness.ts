import { join } from 'node:path';
import { pathsIn } from '../../system/files.js';
import { isLocked } from '../../system/lock.js';
import { filesOpenIn } from '../../system/process/proc.js';

// A driver is alive for as long as it holds its lock. Unlike a process id, a lock cannot be reused by accident.

export const driverLockOf = (runDir: string): string => join(runDir, 'driver.lock');

export const ownerLockOf = (runDir: string, owner: string): string => join(runDir, 'owners', encodeURIComponent(owner));

export const isDriven = (runDir: string): boolean => isLocked(driverLockOf(runDir));

/** Whether any process is carrying out its effects. `execute` does so without being the run's driver. */
export const isWorkedOn = (runDir: string): boolean =>
  isDriven(runDir) || pathsIn(join(runDir, 'owners')).some(isLocked);

/** A copy of a project has a copy of the lock, which nobody holds, while the owner may still drive the original. */
export function ownsElsewhere(owner: string): boolean {
  return filesOpenIn(Number.parseInt(owner, 10)).some((path) => path.endsWith(ownerLockOf('/', owner)));
}
