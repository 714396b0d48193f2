import { type Code, call, collection, name } from '../syntax/code.js';
import { argumentsOf, lastName, pathOf, patternIn, receiverOf, rootName, withoutKey } from '../syntax/reading.js';
import { type Expectation, signed } from './expectations.js';
import { readingOf } from './matchers.js';

const LIBRARY = /^(?:self|assert|require|t|chai|[a-z]*test\w*|np|pd|Assert)$/;
const THROWS = /^(?:throws?(?:error|async)?|rejects|raises(?:regexp?)?|panics|expectexception(?:message)?)$/;
const ASSERTION =
  /^(?:(?:t\.|chai\.)?assert(?:\.|$)|require\.[A-Z]|t\.(?:is|not|ok|true|false|truthy|falsy|same|throws\w*|\w*[eE]qual)$|(?:pytest\.)?(?:raises|warns)$|self\.expect[A-Z])|(?:^|\.)(?:debug_|prop_)?assert[\w!]*$/;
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

/** Go's assertions take `t` first. In `assert.equal(b, 1)` it is a variable like any other. */
function takesTestHandle(code: Code): boolean {
  const [first, ...rest] = argumentsOf(code);
  const isGoStyle = /^[A-Z]/.test(lastName(code)) || rest.length > 1;
  return isGoStyle && first?.kind === 'name' && /^(?:t|b|tb)$/.test(first.name);
}

function isAssertion(code: Code): boolean {
  if (code.kind !== 'call' || isFailure(code)) return false;
  const path = pathOf(code);
  return ASSERTION.test(path) || COMPARER.test(path) || (takesTestHandle(code) && GO_MATCHER.test(path));
}

/** The `expect(...)` at the root of a chain of matchers. */
function expectationIn(code: Code): Code | undefined {
  if (code.kind !== 'call' && code.kind !== 'member') return undefined;
  return code.kind === 'call' && EXPECTATION.test(pathOf(code)) && code.parts[0].kind !== 'call'
    ? code
    : expectationIn(code.parts[0]);
}

/** What an assertion is given: its subject first, without Go's `t`. */
function operandsOfAssertion(code: Code, expectation: Code | undefined): Code[] {
  const given = argumentsOf(code).slice(takesTestHandle(code) ? 1 : 0);
  if (expectation) return [...argumentsOf(expectation).slice(0, 1), ...given];
  const receiver = receiverOf(code);
  // `send.assert_called_with(…)`
  const isOnSubject = receiver && !LIBRARY.test(rootName(receiver)) && !COMPARER.test(pathOf(code));
  return isOnSubject ? [receiver, ...given] : given;
}

function matcherOf(code: Code): { matcher: string; holds: boolean } {
  const words = lastName(code)
    .replace(/^(?:(?:debug_|prop_)?assert|check|verify|must|expect(?!Exception))|!$|_/g, '')
    .replace(/^(?:to(?=[A-Z]))?(?:(?:[bB]e|[iI]s)(?=[A-Z]))?/, '');
  const plain = words.replace(/^(?:[nN]ot|[dD]oesNot)/, '').toLowerCase();
  const isNegated = plain.length < words.length;
  return { matcher: plain || (isNegated ? 'is' : ''), holds: isNegated === pathOf(code).includes('.not.') };
}

/** What a resolved expression asserts; `undefined` if it is no assertion. */
export function expectationsOf(code: Code): Expectation[] | undefined {
  const expectation = expectationIn(code);
  if (expectation === code) return [];
  if (!expectation && !isAssertion(code)) return undefined;
  const args = operandsOfAssertion(code, expectation);
  const { matcher, holds } = matcherOf(code);
  if (THROWS.test(matcher) || pathOf(code).includes('.rejects.')) {
    return [{ ...throwing(code, args), relation: holds ? 'throws' : 'unequal' }];
  }
  const [actual = name(code.span, ''), expected = collection(code.span, []), ...rest] = args;
  const reading = readingOf(matcher);
  if (reading) return reading(actual, expected, rest, holds);
  return signed({ actual, relation: 'other', expected: collection(code.span, args.slice(1)), detail: matcher }, holds);
}

/** The caller puts in the code that must throw, where the library takes it as a block. */
function throwing(code: Code, args: readonly Code[]): Expectation {
  const namesErrorFirst = /raises|warns|expectException/i.test(lastName(code));
  const callAt = /regex/i.test(lastName(code)) ? 2 : 1;
  const [callee, ...given] = namesErrorFirst ? args.slice(callAt).filter((arg) => arg.kind !== 'pair') : [];
  const actual = namesErrorFirst ? callee && call(code.span, callee, given) : args[0];
  const about = namesErrorFirst ? (callee ? args.slice(0, callAt) : args) : args.slice(1);
  const expected = about.map(withoutKey).map((part) => patternIn(part) ?? part);
  return { actual: actual ?? collection(code.span, []), relation: 'throws', expected: collection(code.span, expected) };
}
