import type { Bindings } from '../syntax/bindings.js';
import type { Code, CodeOf } from '../syntax/code.js';
import { argumentsOf, isKeyed, lastName, pathOf, stringOf } from '../syntax/reading.js';
import { bindArguments, functionFor, resolve } from '../syntax/values.js';
import { leastCertainOf, runsAfter, unless } from './skips.js';
import { rowsOfEach, type Variant } from './variants.js';

/** A test, or a group of tests, that is defined by a call: `it('adds', …)`, `t.Run("adds", …)`. */
export interface Definition {
  readonly title: string;
  readonly isGroup: boolean;
  readonly isFocused: boolean;
  readonly body: CodeOf<'function'> | undefined;
  readonly variants: readonly Variant[];
}

const DEFINER =
  /^(?:[xf]?(?:it|test|specify|describe|context|suite)(?:\.(?:skip|only|todo|fixme|fails|failing|skipIf|runIf|each|for|concurrent|sequential|serial|describe|it|test))*|t\.test|\w+\.Run|Deno\.test)$/;

/** The calls in a chain such as `it.skipIf(a).each(b)`. */
function modifierCalls(callee: Code): Code[] {
  if (callee.kind !== 'call' && callee.kind !== 'member') return [];
  return [...(callee.kind === 'call' ? [callee] : []), ...modifierCalls(callee.parts[0])];
}

export function definitionOf(code: CodeOf<'call'>, bindings: Bindings): Definition | undefined {
  const chosen = resolve(code.parts[0], bindings);
  // `(ready ? it : it.skip)(…)`
  const arms = chosen.kind === 'if' ? chosen.parts.slice(1) : [];
  const callee = arms.find((arm) => lastName(arm) !== 'skip') ?? chosen;
  const path = pathOf(callee);
  if (!DEFINER.test(path)) return undefined;
  const args = argumentsOf(code).map((arg) => resolve(arg, bindings));
  const body = args.map((arg) => functionFor(arg, bindings)).findLast((arg) => arg !== undefined);
  // The source may have a `fit` or a `test` of its own, which is given no title.
  const hasTitle = args[0]?.kind === 'template' || stringOf(args[0]) !== undefined;
  if (path === 'fit' ? !body || !hasTitle : !body && !hasTitle) return undefined;

  const options = args.filter(isKeyed).flatMap((arg) => arg.parts);
  const option = (key: string): Code | undefined => options.find((entry) => stringOf(entry.parts[0]) === key);
  const modifiers = modifierCalls(callee);
  const runs = leastCertainOf(
    /^x(?!\w*\.Run)|\.(?:skip|todo|fixme|fails|failing)\b/.test(path) ? 'never' : 'always',
    chosen.kind === 'if' ? 'sometimes' : 'always',
    ...modifiers.filter((modifier) => lastName(modifier).endsWith('If')).map(runsAfter),
    ...['skip', 'todo', 'fails'].flatMap((key) => option(key) ?? []).map((entry) => unless(entry, true)),
  );
  const table = modifiers.find((modifier) => /^(?:each|for)$/.test(lastName(modifier)));
  const only = option('only');
  return {
    title: stringOf(args[0]) ?? '',
    isGroup: /describe|context|suite/.test(path),
    isFocused: /^f(?!\w*\.Run)|\.only\b/.test(path) || (only !== undefined && unless(only, true) !== 'always'),
    body,
    variants: body ? rowsOfEach(table).map((row) => ({ bindings: bindArguments(body, row, bindings), runs })) : [],
  };
}
