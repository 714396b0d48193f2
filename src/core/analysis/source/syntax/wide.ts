import { memoize } from '../../../base/memoize.js';
import type { Code } from './code.js';

const WIDE = 16;

export const isWide = (code: Code): boolean => code.parts.length > WIDE;

/** A table is substituted wherever its name is used, so what is known of one is worked out once. */
export function oncePerTable<T>(compute: (code: Code) => T): (code: Code) => T {
  const remembered = memoize(compute);
  return (code) => (isWide(code) ? remembered(code) : compute(code));
}
