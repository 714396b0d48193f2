import { join } from 'node:path';
import { isLocked } from '../journal/lock.js';

// A process is alive for as long as it holds its lock, which no reuse of a process id can fake.

export const driverLockOf = (runDir: string): string => join(runDir, 'driver.lock');

export const ownerLockOf = (runDir: string, owner: string): string => join(runDir, 'owners', encodeURIComponent(owner));

export const isDriven = (runDir: string): boolean => isLocked(driverLockOf(runDir));
