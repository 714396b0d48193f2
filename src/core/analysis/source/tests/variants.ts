import type { Language } from '../languages/language.js';
import type { Bindings } from '../syntax/bindings.js';
import { type Code, type CodeOf, call, collection, literal, name, pair } from '../syntax/code.js';
import { argumentsOf, findAll, isKeyed, lastName, pathOf, stringOf, withoutKey } from '../syntax/reading.js';
import { bind, functionFor, resolve } from '../syntax/values.js';
import { leastCertainOf, type Runs, runsUnder } from './skips.js';

/** How many times nested tables may unroll one statement. */
export const MAX_UNROLLING = 600;

/** One run of a test's body. A table of cases makes several. */
export interface Variant {
  readonly bindings: Bindings;
  readonly runs: Runs;
}

/** The arguments of each run of `it.each(table)`. */
export function rowsOfEach(each: Code | undefined): Code[][] {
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
  const bindings = outer.copy();
  // A parameter that names a function is a fixture.
  for (const param of test.parts.slice(1)) {
    if (functionFor(param, outer)) bind(param, resolve(call(param.span, param, []), outer), bindings);
  }
  let variants: Variant[] = [{ bindings, runs: runsUnder(marks, language, outer) }];
  for (const { target, rows } of marks.flatMap((mark) => tableOf(resolve(mark, outer), test, outer) ?? [])) {
    // Stacked tables multiply.
    if (variants.length > 1 && variants.length * rows.length > MAX_UNROLLING) continue;
    variants = variants.flatMap((variant) => rows.map((row) => withRow(variant, target, row, language)));
  }
  return variants;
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
  const bindings = variant.bindings.copy();
  const isWrapped = lastName(row) === 'param';
  const values = argumentsOf(row).filter((arg) => arg.kind !== 'pair');
  const marks = argumentsOf(row)
    .filter((arg) => arg.kind === 'pair')
    .map(withoutKey);
  const unwrapped = target.kind === 'collection' ? collection(row.span, values) : (values[0] ?? row);
  bind(target, isWrapped ? unwrapped : row, bindings);
  return { bindings, runs: leastCertainOf(variant.runs, isWrapped ? runsUnder(marks, language, bindings) : 'always') };
}
