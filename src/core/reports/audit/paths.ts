import { FrozenFile } from '../../base/primitives.js';
import { type Refusal, refuse } from '../../base/refusal.js';
import { partsIn } from '../../base/schema-parts.js';
import { oneLine } from '../../base/text.js';
import { CheckDefinition } from '../../schema/values/check-definition.js';
import type { Rerun } from './rerun.js';

export function staysInside(path: string): boolean {
  return !/^(?:[\\/]|[a-z]:)|\0/i.test(path) && !path.split(/[\\/]/).some((part) => /^(?:\.\.|\.git)$/i.test(part));
}

/**
 * The engine writes and deletes at these paths during a rerun, so an untrusted journal must not point them outside the
 * project.
 */
export function findEscape(prefix: string, reruns: readonly Rerun[]): Refusal | undefined {
  const paths = reruns.flatMap(({ terms, results }) => [
    terms.toolchain.testReport ?? '',
    ...results.flatMap(({ definition }) => partsIn(CheckDefinition, definition, FrozenFile)).map(({ path }) => path),
  ]);
  const stray = [prefix, ...paths].find((path) => !staysInside(path));
  if (stray === undefined) return undefined;
  const message = `the journal names the path "${oneLine(stray)}", which leads out of the project`;
  return refuse('bad-input', message, 'nothing was run; audit it without --rerun');
}
