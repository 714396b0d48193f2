import type { Ports } from './drive.js';

/** The real clock. */
export const CLOCK: Pick<Ports, 'now' | 'after'> = {
  now: Date.now,
  after(ms, callback) {
    const timer = setTimeout(callback, ms);
    return () => clearTimeout(timer);
  },
};
