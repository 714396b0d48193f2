import { type Code, type CodeOf, literal } from '../syntax/code.js';
import {
  argumentsOf,
  distanceIn,
  isConstant,
  isEquality,
  lastName,
  numberOf,
  operandsOf,
  pathOf,
  patternIn,
  stringOf,
  withoutKey,
} from '../syntax/reading.js';

/** How strong each kind of assertion is. */
export const STRENGTH = {
  equal: 4,
  throws: 4,
  close: 3,
  contains: 2,
  matches: 2,
  other: 2,
  bound: 1,
  rough: 1,
  unequal: 0,
  type: 0,
  either: 0,
  runs: 0,
} as const;
export type Relation = keyof typeof STRENGTH;

/** What an assertion checks, independent of the library's syntax. */
export interface Expectation {
  readonly actual: Code;
  readonly relation: Relation;
  readonly expected: Code;
  /** The operator or matcher, where the relation alone does not tell it. */
  readonly detail?: string;
}

/** Past this, a comparison of numbers no longer only allows for rounding. */
const MAX_ROUNDING_ERROR = 0.011;

export const OPPOSITES: Readonly<Record<string, string>> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
};
const MIRRORS: Readonly<Record<string, string>> = { '<': '>', '>': '<', '<=': '>=', '>=': '<=' };

export function compared(left: Code, operator: string, right: Code): Expectation[] {
  const swaps =
    isConstant(left) === isConstant(right) ? isExpectation(left) && !isExpectation(right) : isConstant(left);
  if (swaps) return compared(right, MIRRORS[operator] ?? operator, left);
  if (isEquality(operator) && right.kind === 'literal' && typeof right.value === 'boolean') {
    return expectationsOfCondition(left, right.value === (operator === '=='));
  }
  // Go's `cmp.Diff(want, got) == ""`
  const [want, got] = lastName(left) === 'Diff' && stringOf(right) === '' ? argumentsOf(left) : [];
  if (want && got) return compared(got, operator, want);
  if (operator === '!=') return [{ actual: left, relation: 'unequal', expected: right }];
  if (operator === '==') return [equality(left, right)];
  const distance = operator.startsWith('<') ? distanceIn(left) : undefined;
  if (distance) return near(...distance, numberOf(right));
  return [{ actual: left, relation: 'bound', expected: right, detail: operator }];
}

/** Data, or a value built from data, as opposed to the outcome of a call. */
function isExpectation(code: Code): boolean {
  return (
    code.kind === 'collection' || code.kind === 'template' || /^(?:approx|Some|Ok|Err)$|^[A-Z_]+$/.test(lastName(code))
  );
}

function equality(actual: Code, expected: Code): Expectation {
  const [inner = expected, ...options] = argumentsOf(expected);
  if (lastName(expected) === 'approx') return closeness(actual, inner, numberOf(options.map(withoutKey)[0]));
  if (/^(?:expect\.any\w*|ANY|mock\.ANY)$/.test(pathOf(expected))) return { actual, relation: 'type', expected };
  if (/^expect\.\w+(?:Containing|Matching)$/.test(pathOf(expected)))
    return { actual, relation: 'contains', expected: inner };
  const typed = typeOperandOf(actual);
  return typed ? { actual: typed, relation: 'type', expected } : { actual, relation: 'equal', expected };
}

/** The `x` of `typeof x` or `type(x)`. */
function typeOperandOf(code: Code): Code | undefined {
  if (code.kind === 'unary' && code.operator === 'typeof') return code.parts[0];
  return pathOf(code) === 'type' ? argumentsOf(code)[0] : undefined;
}

function closeness(actual: Code, expected: Code, tolerance = 0): Expectation {
  return { actual, relation: tolerance > MAX_ROUNDING_ERROR ? 'rough' : 'close', expected };
}

export function near(left: Code, right: Code, tolerance: number | undefined): Expectation[] {
  return [isConstant(left) ? closeness(right, left, tolerance) : closeness(left, right, tolerance)];
}

export function signed(expectation: Expectation, holds: boolean): Expectation[] {
  return [holds ? expectation : { ...expectation, detail: `not ${expectation.detail ?? ''}` }];
}

/** The expectations in asserting that a condition is true, or that it is false. */
export function expectationsOfCondition(condition: Code, holds: boolean): Expectation[] {
  if (condition.kind === 'unary' && condition.operator === '!')
    return expectationsOfCondition(condition.parts[0], !holds);
  const asFlag: Expectation = { actual: condition, relation: 'equal', expected: literal(condition.span, holds) };
  if (condition.kind === 'call') return expectationsOfPredicate(condition, holds) ?? [asFlag];
  if (condition.kind !== 'binary') return [asFlag];
  const { operator, parts } = condition;
  const [left, right] = parts;
  if (operator === (holds ? '&&' : '||')) return parts.flatMap((part) => expectationsOfCondition(part, holds));
  if (operator === '&&' || operator === '||') return [{ ...asFlag, relation: 'either' }];
  if (operator === 'in') return signed({ actual: right, relation: 'contains', expected: left }, holds);
  if (operator === 'instanceof') return signed({ actual: left, relation: 'type', expected: right }, holds);
  const opposite = OPPOSITES[operator];
  return opposite ? compared(left, holds ? operator : opposite, right) : [asFlag];
}

function expectationsOfPredicate(code: CodeOf<'call'>, holds: boolean): Expectation[] | undefined {
  const args = operandsOf(code);
  const [first, second] = args;
  const predicate = lastName(code);
  if (!first || !second) return undefined;
  if (/^(?:DeepEqual|Equal|equals|isDeepStrictEqual|isEqual)$/.test(predicate))
    return compared(first, holds ? '==' : '!=', second);
  if (predicate === 'isclose' && holds) return near(first, second, numberOf(args.map(withoutKey)[2]));
  const pattern = predicate === 'test' ? patternIn(first) : undefined;
  if (pattern) return signed({ actual: second, relation: 'matches', expected: pattern }, holds);
  if (predicate === 'isinstance') return signed({ actual: first, relation: 'type', expected: second }, holds);
  const isSearch = /^(?:includes|[cC]ontains|str_contains)$/.test(predicate) && !isConstant(first);
  return isSearch ? signed({ actual: first, relation: 'contains', expected: second }, holds) : undefined;
}
