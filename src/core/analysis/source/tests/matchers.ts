import { type Code, call, literal } from '../syntax/code.js';
import { isConstant, numberOf, patternIn, stringOf, withoutKey } from '../syntax/reading.js';
import {
  compared,
  type Expectation,
  expectationsOfCondition,
  near,
  OPPOSITES,
  type Relation,
  signed,
} from './expectations.js';

type Reading = (actual: Code, expected: Code, rest: readonly Code[], holds: boolean) => Expectation[];

function comparing(operator: string, value?: null | 0): Reading {
  return (actual, expected, _rest, holds) =>
    compared(
      actual,
      holds ? operator : (OPPOSITES[operator] ?? operator),
      value === undefined ? expected : literal(actual.span, value),
    );
}

function relating(relation: Relation): Reading {
  return (left, right, _rest, holds) => {
    const [actual, expected] = isConstant(left) || patternIn(left) ? [right, left] : [left, right];
    return signed({ actual, relation, expected: patternIn(expected) ?? expected }, holds);
  };
}

const measuring: Reading = (left, right, rest, holds) => {
  const [actual, expected] = isConstant(left) ? [right, left] : [left, right];
  return comparing('==')(call(actual.span, 'len', [actual]), expected, rest, holds);
};

const toDigits: Reading = (actual, expected, [option]) => {
  const amount = numberOf(option && withoutKey(option));
  const isDelta = option?.kind === 'pair' && stringOf(option.parts[0]) === 'delta';
  return near(actual, expected, amount === undefined || isDelta ? amount : 10 ** -amount / 2);
};

/** By matcher, in lower case and without `assert`, `to`, `be`, `is`, `not` and underscores. */
const MATCHERS: readonly (readonly [RegExp, Reading])[] = [
  [
    /^(?:(?:deep|strict|deepstrict|list|dict|tuple|set|sequence|multiline)?equals?f?|equalvalues|exactly|same|eql?|be|is)$/,
    comparing('=='),
  ],
  [/^ne$/, comparing('!=')],
  [/^(?:|strict|ok|true|truthy)$/, (actual, _expected, _rest, holds) => expectationsOfCondition(actual, holds)],
  [/^(?:false|falsy)$/, (actual, _expected, _rest, holds) => expectationsOfCondition(actual, !holds)],
  [/^(?:null|none|nil|undefined|noerror|iferror)$/, comparing('==', null)],
  [/^(?:defined|error|exists?)$/, comparing('!=', null)],
  [/^(?:greater(?:than)?|above)$/, comparing('>')],
  [/^(?:greater(?:than)?(?:or)?equal|least)$/, comparing('>=')],
  [/^(?:less(?:than)?|below)$/, comparing('<')],
  [/^(?:less(?:than)?(?:or)?equal|most)$/, comparing('<=')],
  [/^(?:(?:have)?length(?:of)?|len|count)$/, measuring],
  [
    /^erroris$/,
    (actual, expected, _rest, holds) => expectationsOfCondition(call(actual.span, 'Is', [actual, expected]), holds),
  ],
  [/^(?:closeto|almostequal)$/, toDigits],
  [/^(?:indelta|inepsilon|equalswithdelta)$/, (actual, expected, [delta]) => near(actual, expected, numberOf(delta))],
  [/^(?:in|contains?|includes?|stringcontainsstring|matchobject|containequal)$/, relating('contains')],
  [/^(?:match(?:es)?|regexp?|matchesregularexpression)$/, relating('matches')],
  [/^(?:instance(?:of)?|type(?:of)?|an?)$/, relating('type')],
];

export function readingOf(matcher: string): Reading | undefined {
  return MATCHERS.find(([pattern]) => pattern.test(matcher))?.[1];
}
