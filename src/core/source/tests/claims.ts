import { type Code, type CodeOf, call, collection, literal, name } from '../code.js';
import {
  argumentsOf,
  distanceIn,
  lastName,
  numberOf,
  operandsOf,
  pathOf,
  receiverOf,
  rootName,
  stringOf,
  withoutKey,
} from '../reading.js';
import { isConstant } from '../values.js';

/** How much each kind of assertion pins down. */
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

/** What an assertion says, whichever library spells it. */
export interface Claim {
  readonly actual: Code;
  readonly relation: Relation;
  readonly expected: Code;
  /** The operator or matcher, where the relation alone does not tell it. */
  readonly detail?: string;
}

/** Past this, a comparison of numbers no longer only allows for rounding. */
const MAX_ROUNDING_ERROR = 0.011;

const OPPOSITES: Readonly<Record<string, string>> = {
  '==': '!=',
  '!=': '==',
  '<': '>=',
  '>=': '<',
  '>': '<=',
  '<=': '>',
};
const MIRRORS: Readonly<Record<string, string>> = { '<': '>', '>': '<', '<=': '>=', '>=': '<=' };

function compared(left: Code, operator: string, right: Code): Claim[] {
  const swaps =
    isConstant(left) === isConstant(right) ? isExpectation(left) && !isExpectation(right) : isConstant(left);
  if (swaps) return compared(right, MIRRORS[operator] ?? operator, left);
  const isEquality = operator === '==' || operator === '!=';
  if (isEquality && right.kind === 'literal' && typeof right.value === 'boolean') {
    return claimsOfCondition(left, right.value === (operator === '=='));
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

function equality(actual: Code, expected: Code): Claim {
  const [inner = expected, ...options] = argumentsOf(expected);
  if (lastName(expected) === 'approx') return closeness(actual, inner, numberOf(options.map(withoutKey)[0]));
  if (/^(?:expect\.any\w*|ANY|mock\.ANY)$/.test(pathOf(expected))) return { actual, relation: 'type', expected };
  if (/^expect\.\w+(?:Containing|Matching)$/.test(pathOf(expected)))
    return { actual, relation: 'contains', expected: inner };
  const [typed] =
    actual.kind === 'unary' && actual.operator === 'typeof'
      ? actual.parts
      : pathOf(actual) === 'type'
        ? argumentsOf(actual)
        : [];
  return typed ? { actual: typed, relation: 'type', expected } : { actual, relation: 'equal', expected };
}

function closeness(actual: Code, expected: Code, tolerance = 0): Claim {
  return { actual, relation: tolerance > MAX_ROUNDING_ERROR ? 'rough' : 'close', expected };
}

function near(left: Code, right: Code, tolerance: number | undefined): Claim[] {
  return [isConstant(left) ? closeness(right, left, tolerance) : closeness(left, right, tolerance)];
}

function signed(claim: Claim, holds: boolean): Claim[] {
  return [holds ? claim : { ...claim, detail: `not ${claim.detail ?? ''}` }];
}

/** What it says that a condition is true, or that it is false. */
export function claimsOfCondition(condition: Code, holds: boolean): Claim[] {
  if (condition.kind === 'unary' && condition.operator === '!') return claimsOfCondition(condition.parts[0], !holds);
  const asFlag: Claim = { actual: condition, relation: 'equal', expected: literal(condition.span, holds) };
  if (condition.kind === 'call') return claimsOfPredicate(condition, holds) ?? [asFlag];
  if (condition.kind !== 'binary') return [asFlag];
  const { operator, parts } = condition;
  const [left, right] = parts;
  if (operator === (holds ? '&&' : '||')) return parts.flatMap((part) => claimsOfCondition(part, holds));
  if (operator === '&&' || operator === '||') return [{ ...asFlag, relation: 'either' }];
  if (operator === 'in') return signed({ actual: right, relation: 'contains', expected: left }, holds);
  if (operator === 'instanceof') return signed({ actual: left, relation: 'type', expected: right }, holds);
  const opposite = OPPOSITES[operator];
  return opposite ? compared(left, holds ? operator : opposite, right) : [asFlag];
}

function claimsOfPredicate(code: CodeOf<'call'>, holds: boolean): Claim[] | undefined {
  const args = operandsOf(code);
  const [first, second] = args;
  const predicate = lastName(code);
  if (!first || !second) return undefined;
  if (/^(?:DeepEqual|Equal|equals|isDeepStrictEqual|isEqual)$/.test(predicate))
    return compared(first, holds ? '==' : '!=', second);
  if (predicate === 'isclose' && holds) return near(first, second, numberOf(args.map(withoutKey)[2]));
  if (predicate === 'isinstance') return signed({ actual: first, relation: 'type', expected: second }, holds);
  const isSearch = /^(?:includes|[cC]ontains|str_contains)$/.test(predicate) && !isConstant(first);
  return isSearch ? signed({ actual: first, relation: 'contains', expected: second }, holds) : undefined;
}

type Reading = (actual: Code, expected: Code, rest: readonly Code[], holds: boolean) => Claim[];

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
    const [actual, expected] = isConstant(left) || lastName(left) === 'RegExp' ? [right, left] : [left, right];
    return signed(
      {
        actual,
        relation,
        expected: lastName(expected) === 'RegExp' ? (argumentsOf(expected)[0] ?? expected) : expected,
      },
      holds,
    );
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
  [/^(?:|ok|true|truthy)$/, (actual, _expected, _rest, holds) => claimsOfCondition(actual, holds)],
  [/^(?:false|falsy)$/, (actual, _expected, _rest, holds) => claimsOfCondition(actual, !holds)],
  [/^(?:null|none|nil|undefined|noerror|iferror)$/, comparing('==', null)],
  [/^(?:defined|error|exists?)$/, comparing('!=', null)],
  [/^(?:greater(?:than)?|above)$/, comparing('>')],
  [/^(?:greater(?:than)?(?:or)?equal|least)$/, comparing('>=')],
  [/^(?:less(?:than)?|below)$/, comparing('<')],
  [/^(?:less(?:than)?(?:or)?equal|most)$/, comparing('<=')],
  [/^(?:(?:have)?length(?:of)?|len|count)$/, measuring],
  [/^(?:closeto|almostequal)$/, toDigits],
  [/^(?:indelta|inepsilon|equalswithdelta)$/, (actual, expected, [delta]) => near(actual, expected, numberOf(delta))],
  [/^(?:in|contains?|includes?|stringcontainsstring|matchobject|containequal)$/, relating('contains')],
  [/^(?:match(?:es)?|regexp?|matchesregularexpression)$/, relating('matches')],
  [/^(?:instance(?:of)?|type(?:of)?|an?)$/, relating('type')],
];

const THROWS = /^(?:throws?(?:error|async)?|rejects|raises(?:regexp?)?|panics|expectexception(?:message)?)$/;
const ASSERTION =
  /^(?:(?:t\.|chai\.)?assert(?:\.|$)|require\.|t\.(?:is|not|ok|true|false|truthy|falsy|same|throws\w*|\w*[eE]qual)$|(?:pytest\.)?(?:raises|warns)$|self\.expect[A-Z])|(?:^|\.)(?:debug_|prop_)?assert[\w!]*$/;
const EXPECTATION = /^(?:(?:t|chai|ctx)\.)?(?:expect|Expect|expectTypeOf|assertThat)(?:\.soft|\.poll)?$/;
const FAILURE =
  /^(?:(?:t|b|tb|tt|st|f|test\w*)\.(?:Errorf?|Fatalf?|Fail(?:Now)?)|(?:\w+\.)?fail|(?:assert|require)\.Fail\w*|expect\.unreachable)$/;

export function isFailure(code: Code): boolean {
  return code.kind === 'throw' || (code.kind === 'call' && FAILURE.test(pathOf(code)));
}

/** Helpers of any library that compare two values: `is.Equal(t, a, b)`, `checkEqual(a, b)`. */
const COMPARER =
  /^(?:is|New|qt|must|test|check)\.(?:Not)?(?:Eq|Equals?|DeepEquals?|True|False|Nil|NoErr(?:or)?)$|^(?:check|expect|verify|must)_?(?:[eE]quals?|[sS]ame)$/;
const GO_MATCHER = /^(?:Not)?(?:Eq|Equals?|DeepEquals?|True|False|Nil|NoError|Error|Len|Contains)$/;

function isTestHandle(code: Code): boolean {
  return code.kind === 'name' && /^(?:t|b|tb)$/.test(code.name);
}

function isAssertion(code: Code): boolean {
  if (code.kind !== 'call' || isFailure(code)) return false;
  const takesTest = code.parts[1] !== undefined && isTestHandle(code.parts[1]);
  return ASSERTION.test(pathOf(code)) || COMPARER.test(pathOf(code)) || (takesTest && GO_MATCHER.test(pathOf(code)));
}

/** The `expect(...)` at the root of a chain of matchers. */
function expectationIn(code: Code): Code | undefined {
  if (code.kind !== 'call' && code.kind !== 'member') return undefined;
  return code.kind === 'call' && EXPECTATION.test(pathOf(code)) && code.parts[0].kind !== 'call'
    ? code
    : expectationIn(code.parts[0]);
}

/** What a resolved expression asserts; `undefined` if it is no assertion. */
export function claimsOf(code: Code): Claim[] | undefined {
  const path = pathOf(code);
  const expectation = expectationIn(code);
  if (expectation === code) return [];
  if (!expectation && !isAssertion(code)) return undefined;

  const given = argumentsOf(code).filter((arg, position) => position > 0 || !isTestHandle(arg));
  const receiver = receiverOf(code);
  const isOnSubject =
    receiver &&
    !/^(?:self|assert|require|t|chai|[a-z]*test\w*|np|pd|Assert)$/.test(rootName(receiver)) &&
    !COMPARER.test(path);
  const args = expectation
    ? [...argumentsOf(expectation).slice(0, 1), ...given]
    : isOnSubject
      ? [receiver, ...given]
      : given;

  const words = lastName(code)
    .replace(/^(?:(?:debug_|prop_)?assert|(?:check|verify|must|expect(?!Exception)))|!$|_/g, '')
    .replace(/^to(?=[A-Z])/, '')
    .replace(/^(?:[bB]e|[iI]s)(?=[A-Z])/, '');
  const isNegated = /^(?:[nN]ot|[dD]oesNot)/.test(words);
  const matcher = words.replace(/^(?:[nN]ot|[dD]oesNot)/, '').toLowerCase() || (isNegated ? 'is' : '');
  const holds = isNegated === /\.not\./.test(path);
  const [actual = name(code.span, ''), expected = collection(code.span, []), ...rest] = args;

  if (THROWS.test(matcher) || path.includes('.rejects.'))
    return [{ ...throwing(code, args), ...(holds ? {} : { relation: 'unequal' }) }];
  const reading = MATCHERS.find(([pattern]) => pattern.test(matcher === 'strict' ? '' : matcher))?.[1];
  if (reading) return reading(actual, expected, rest, holds);
  return signed({ actual, relation: 'other', expected: collection(code.span, args.slice(1)), detail: matcher }, holds);
}

/** The caller puts in the code that must throw, where the library takes it as a block. */
function throwing(code: Code, args: readonly Code[]): Claim {
  const namesErrorFirst = /raises|warns|expectException/i.test(lastName(code));
  const callAt = /regex/i.test(lastName(code)) ? 2 : 1;
  const [callee, ...given] = namesErrorFirst ? args.slice(callAt).filter((arg) => arg.kind !== 'pair') : [];
  const actual = namesErrorFirst ? callee && call(code.span, callee, given) : args[0];
  const about = namesErrorFirst ? (callee ? args.slice(0, callAt) : args) : args.slice(1);
  const expected = about
    .map(withoutKey)
    .map((part) => (lastName(part) === 'RegExp' ? (argumentsOf(part)[0] ?? part) : part));
  return { actual: actual ?? collection(code.span, []), relation: 'throws', expected: collection(code.span, expected) };
}
