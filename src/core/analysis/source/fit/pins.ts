import { type Code, type CodeOf, literal } from '../syntax/code.js';
import { isData } from '../syntax/data.js';
import { print } from '../syntax/printing.js';
import {
  argumentsOf,
  distanceIn,
  isConstant,
  isKeyed,
  lastName,
  numberOf,
  operandsOf,
  patternIn,
  stringOf,
} from '../syntax/reading.js';
import { oncePerTable } from '../syntax/wide.js';
import { isPlain } from './matching.js';

/** A condition that is true for one value only, or for the values that contain it. */
export interface Pin {
  /** What is compared. The key of a table has none. */
  readonly on: Code | undefined;
  readonly value: Code;
  readonly isPartial?: boolean;
}

/** The alternatives that make a condition true, each with the values that it fixes. */
export type Ways = readonly (readonly Pin[])[];

export const ANY_WAY: Ways = [[]];
const MAX_WAYS = 200;
const MAX_PINS = 32;
const SEARCH = /^(?:indexOf|find|Index)$/;

export function both(first: Ways, second: Ways): Ways {
  const needed = first.slice(0, Math.ceil(MAX_WAYS / second.length));
  return needed.flatMap((pins) => second.slice(0, MAX_WAYS).map((more) => [...pins, ...more])).slice(0, MAX_WAYS);
}

/** Each guard of a long function pins one more value. Those that say least are let go first. */
export function latestPins(pins: readonly Pin[]): readonly Pin[] {
  if (pins.length <= MAX_PINS) return pins;
  const firstPlain = pins.findIndex(({ value }) => isPlain(value));
  return latestPins(pins.toSpliced(Math.max(0, firstPlain), 1));
}

export function waysTo(holds: boolean, condition: Code): Ways {
  if (condition.kind === 'unary' && condition.operator === '!') return waysTo(!holds, condition.parts[0]);
  if (condition.kind === 'call') return holds ? waysOfPredicate(condition) : ANY_WAY;
  if (condition.kind === 'index' && holds && isKeyed(condition.parts[0]))
    return membership(condition.parts[1], condition.parts[0]);
  if (condition.kind !== 'binary') return ANY_WAY;
  const { operator, parts } = condition;
  const [left, right] = parts;
  if (operator === (holds ? '&&' : '||'))
    return narrowRange(left, right) ?? both(waysTo(holds, left), waysTo(holds, right));
  if (operator === '&&' || operator === '||') return [...waysTo(holds, left), ...waysTo(holds, right)];
  if (SEARCH.test(lastName(left)) && left.kind === 'call') return waysOfSearch(holds, left, operator, right);
  if (operator === (holds ? '==' : '!=')) return equality(left, right);
  if (operator === 'in' && holds) return membership(left, right);
  const distance = holds && operator.startsWith('<') ? distanceIn(left) : undefined;
  return distance ? equality(...distance) : ANY_WAY;
}

/** `text.indexOf('x') != -1` */
function waysOfSearch(holds: boolean, search: Code, operator: string, bound: Code): Ways {
  const [container, item] = operandsOf(search);
  const test = `${operator} ${numberOf(bound)}`;
  const isFound = holds ? ['!= -1', '> -1', '>= 0', '== 0'].includes(test) : ['== -1', '< 0'].includes(test);
  return isFound && container && item ? membership(item, container) : ANY_WAY;
}

function equality(left: Code, right: Code): Ways {
  if (left.kind === 'binary' && left.operator === '-' && numberOf(right) === 0) return equality(...left.parts);
  if (
    left.kind === 'collection' &&
    right.kind === 'collection' &&
    !isKeyed(left) &&
    left.parts.length === right.parts.length
  ) {
    return left.parts.reduce(
      (ways, part, position) => both(ways, equality(part, right.parts[position] ?? part)),
      ANY_WAY,
    );
  }
  const [on, value] = isConstant(right) || (isData(right) && !isData(left)) ? [left, right] : [right, left];
  // A remainder or a type picks out a whole class of values.
  const isClass =
    (on.kind === 'binary' && on.operator === '%' && (numberOf(on.parts[1]) ?? 0) <= 400) ||
    (on.kind === 'unary' && on.operator === 'typeof');
  return isData(value) && !isData(on) && !isClass ? [[{ on, value }]] : ANY_WAY;
}

function membership(item: Code, container: Code): Ways {
  if (stringOf(item) !== undefined && !isConstant(container))
    return [[{ on: container, value: item, isPartial: true }]];
  if (container.kind !== 'collection') return ANY_WAY;
  return membersOf(container)?.flatMap((member) => equality(item, member)) ?? ANY_WAY;
}

/** The entries of a map are cases of their own, unless it is only a set. */
const membersOf = oncePerTable(({ parts }): Code[] | undefined => {
  const isSet = parts.every((part) => part.kind !== 'pair' || /^(?:true|\[\])$/.test(print(part.parts[1])));
  return isSet ? parts.slice(0, MAX_WAYS).map((part) => (part.kind === 'pair' ? part.parts[0] : part)) : undefined;
});

function waysOfPredicate(code: CodeOf<'call'>): Ways {
  const [first, second] = operandsOf(code);
  const predicate = lastName(code).toLowerCase();
  const ofAnyItem = /^(?:some|any)$/.test(predicate) ? conditionIn(argumentsOf(code)[0]) : undefined;
  if (ofAnyItem) return waysTo(true, ofAnyItem);
  if (!first || !second) return ANY_WAY;
  if (/equal|^eq|same|^is(?:close)?$/.test(predicate)) return equality(first, second);
  if (predicate === 'in_array') return membership(first, second);
  if (/^(?:starts|ends)with$/.test(predicate) && second.kind === 'collection')
    return second.parts.flatMap((affix) => membership(affix, first));
  if (/includes|contains|^has|(?:starts|ends)_?with/.test(predicate)) return membership(second, first);
  if (!/test|match|search/.test(predicate)) return ANY_WAY;
  return patternIn(second) ? literalPattern(second, first) : literalPattern(first, second);
}

/** The condition that a callback or a generator applies to each item. */
function conditionIn(test: Code | undefined): Code | undefined {
  if (test?.kind === 'other') return test.parts[0];
  const [statement] = test?.kind === 'function' ? test.parts[0].parts : [];
  return statement?.kind === 'return' ? statement.parts[0] : undefined;
}

/** A regular expression that is only a text, or a choice of texts. */
function literalPattern(pattern: Code, on: Code): Ways {
  const source = stringOf(argumentsOf(pattern)[0] ?? pattern) ?? '';
  const choices = source.replace(/^\^?(?:\((?:\?:)?)?|\)?\$?$/g, '').split('|');
  if (!choices.every((choice) => /^(?:[\w ,!@:/-]|\\\W)+$/.test(choice))) return ANY_WAY;
  const isPartial = !source.endsWith('$');
  return choices.map((choice) => [{ on, value: literal(pattern.span, choice.replaceAll('\\', '')), isPartial }]);
}

/** `x > 41 && x < 43` is a long way of saying `x == 42`. */
function narrowRange(left: Code, right: Code): Ways | undefined {
  const [lower, upper] = [left, right].map((side) => {
    if (side.kind !== 'binary' || !/^[<>]=?$/.test(side.operator)) return undefined;
    const [bound, on] = side.parts[0].kind === 'literal' ? side.parts : side.parts.toReversed();
    const limit = numberOf(bound);
    return limit === undefined || !on ? undefined : { limit, on, isStrict: side.operator.length === 1 };
  });
  if (!lower || !upper || print(lower.on) !== print(upper.on)) return undefined;
  const width = Math.abs(upper.limit - lower.limit);
  const isNarrow =
    width === 0 || (width === 2 && lower.isStrict && upper.isStrict) || width < Math.abs(upper.limit) / 500;
  return isNarrow
    ? [[{ on: lower.on, value: literal(left.span, Number(((lower.limit + upper.limit) / 2).toPrecision(12))) }]]
    : undefined;
}
