import { type Code, type CodeOf, call, collection, literal, name, pair } from '../code.js';
import type { Language } from '../languages/language.js';
import { argumentsOf, findAll, isKeyed, lastName, pathOf, stringOf, truthOf, withoutKey } from '../reading.js';
import { type Bindings, bind, bindArguments, functionFor, resolve } from '../values.js';

/** Whether a test runs: `sometimes` where that hangs on a condition that reading cannot settle. */
export type Runs = 'always' | 'sometimes' | 'never';

/** One run of a test's body. A table of cases makes several. */
export interface Variant {
  readonly bindings: Bindings;
  readonly runs: Runs;
}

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

/** Skips that hang on a module, an extension or a build option being there. */
const DEPENDS_ON_MACHINE = /importorskip$|^Requires|^cfg(?!\.(?:any\(\)|false|not\(test\))$)/;

export function leastOf(...all: Runs[]): Runs {
  if (all.includes('never')) return 'never';
  return all.includes('sometimes') ? 'sometimes' : 'always';
}

function unless(condition: Code | undefined, skipsOn: boolean): Runs {
  const truth = condition && truthOf(withoutKey(condition));
  if (truth === undefined) return 'sometimes';
  return truth === skipsOn ? 'never' : 'always';
}

/** What a resolved skip, be it a decorator or a call, leaves of a test. */
export function runsAfter(skip: Code): Runs {
  const [first] = argumentsOf(skip);
  const spelling = lastName(skip).toLowerCase();
  if (spelling === 'skipif') return unless(first, true);
  if (spelling === 'skipunless' || spelling === 'runif') return unless(first, false);
  if (DEPENDS_ON_MACHINE.test(pathOf(skip))) return 'sometimes';
  return spelling === 'xfail' && first && first.kind !== 'pair' ? unless(first, true) : 'never';
}

export function runsUnder(marks: readonly Code[], language: Language, bindings: Bindings): Runs {
  const resolved = marks
    .map((mark) => resolve(mark, bindings))
    .flatMap((mark) => (mark.kind === 'collection' ? mark.parts : [mark]));
  return leastOf(...resolved.filter((mark) => language.skips.test(pathOf(mark))).map(runsAfter));
}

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
  if (!body && !/^(?:[xf]?it|test)\b/.test(path)) return undefined;

  const options = args.filter(isKeyed).flatMap((arg) => arg.parts);
  const option = (key: string): Code | undefined => options.find((entry) => stringOf(entry.parts[0]) === key);
  const modifiers = modifierCalls(callee);
  const runs = leastOf(
    /^x|\.(?:skip|todo|fixme|fails|failing)\b/.test(path) ? 'never' : 'always',
    chosen.kind === 'if' ? 'sometimes' : 'always',
    ...modifiers.filter((modifier) => lastName(modifier).endsWith('If')).map(runsAfter),
    ...['skip', 'todo', 'fails'].flatMap((key) => option(key) ?? []).map((entry) => unless(entry, true)),
  );
  const table = modifiers.find((modifier) => /^(?:each|for)$/.test(lastName(modifier)));
  const only = option('only');
  return {
    title: stringOf(args[0]) ?? '',
    isGroup: /describe|context|suite/.test(path),
    isFocused: /^f|\.only\b/.test(path) || (only !== undefined && unless(only, true) !== 'always'),
    body,
    variants: body ? rowsOfEach(table).map((row) => ({ bindings: bindArguments(body, row, bindings), runs })) : [],
  };
}

/** The arguments of each run of `it.each(table)`. */
function rowsOfEach(each: Code | undefined): Code[][] {
  const [table] = each ? argumentsOf(each) : [];
  if (table?.kind === 'member' && table.name === 'raw') return rowsOfTemplate(table.parts[0]);
  if (!each || table?.kind !== 'collection') return [[]];
  const spreads = lastName(each) === 'each';
  return table.parts.map((row) => (spreads && row.kind === 'collection' && !isKeyed(row) ? row.parts : [row]));
}

function rowsOfTemplate({ parts, span }: Code): Code[][] {
  const isLayout = (part: Code): boolean => /^[\s|]+$/.test(stringOf(part) ?? '');
  const columns = (stringOf(parts[0]) ?? '').split('|').map((column) => column.trim());
  const cells = parts.slice(1).filter((part) => !isLayout(part));
  return Array.from({ length: Math.floor(cells.length / columns.length) }, (_, row) => {
    const values = cells.slice(row * columns.length, (row + 1) * columns.length);
    return [
      collection(
        span,
        values.map((value, column) => pair(span, literal(span, columns[column] ?? ''), value)),
      ),
    ];
  });
}

/** The runs of a test that is a function, as its decorators multiply and skip them. */
export function variantsOf(
  test: CodeOf<'function'>,
  marks: readonly Code[],
  language: Language,
  outer: Bindings,
): Variant[] {
  const bindings = new Map(outer);
  // A parameter that names a function is a fixture.
  for (const param of test.parts.slice(1)) {
    if (functionFor(param, outer)) bind(param, resolve(call(param.span, param, []), outer), bindings);
  }
  const first: Variant = { bindings, runs: runsUnder(marks, language, outer) };
  return marks.reduce(
    (variants, mark) => {
      const table = tableOf(resolve(mark, outer), test, outer);
      return table
        ? variants.flatMap((variant) => table.rows.map((row) => withRow(variant, table.target, row, language)))
        : variants;
    },
    [first],
  );
}

function tableOf(mark: Code, test: CodeOf<'function'>, bindings: Bindings): { target: Code; rows: Code[] } | undefined {
  const [first, second] = argumentsOf(mark).map(withoutKey);
  if (lastName(mark) === 'parametrize' && first && second?.kind === 'collection') {
    const listed = first.kind === 'collection' ? first.parts.map(stringOf) : stringOf(first)?.split(',');
    const names = (listed ?? []).flatMap((text) => (text?.trim() ? [name(mark.span, text.trim())] : []));
    const [only] = names;
    return {
      target: only && names.length === 1 && first.kind !== 'collection' ? only : collection(mark.span, names),
      rows: second.parts,
    };
  }
  const provider = lastName(mark) === 'DataProvider' ? bindings.get(`self.${stringOf(first)}`) : undefined;
  if (!provider) return undefined;
  const returned = findAll(provider, 'return').flatMap((statement) => statement.parts[0]?.parts ?? []);
  const yielded = findAll(provider, 'call')
    .filter((code) => pathOf(code) === 'yield')
    .flatMap(argumentsOf);
  return { target: collection(mark.span, test.parts.slice(1)), rows: [...returned, ...yielded].map(withoutKey) };
}

function withRow(variant: Variant, target: Code, row: Code, language: Language): Variant {
  const bindings = new Map(variant.bindings);
  const isWrapped = lastName(row) === 'param';
  const values = argumentsOf(row).filter((arg) => arg.kind !== 'pair');
  const marks = argumentsOf(row)
    .filter((arg) => arg.kind === 'pair')
    .map(withoutKey);
  const unwrapped = target.kind === 'collection' ? collection(row.span, values) : (values[0] ?? row);
  bind(target, isWrapped ? unwrapped : row, bindings);
  return { bindings, runs: leastOf(variant.runs, isWrapped ? runsUnder(marks, language, bindings) : 'always') };
}
