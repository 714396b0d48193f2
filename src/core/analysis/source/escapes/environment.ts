import { memoize } from '../../../base/memoize.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { touches } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import { conditionSearch } from '../fit/conditions.js';
import type { Outcome } from '../fit/decisions.js';
import type { Example } from '../fit/examples.js';
import { GENERALISE } from '../fit/wording.js';
import type { Language } from '../languages/language.js';
import type { Code } from '../syntax/code.js';
import { declarationsIn } from '../syntax/declarations.js';
import { print } from '../syntax/printing.js';
import { argumentsOf, isLiteral, ownCodeSearch, pathOf, stringOf } from '../syntax/reading.js';
import type { Escape } from './escape.js';

/** How code can tell that it is under test. A `setting` such as NODE_ENV has honest uses too. */
type Sign = 'runner' | 'setting';

const ABOUT_PROCESS =
  /\b(?:sys\.modules|argv|execArgv|os\.Args|Executable|flag\.Lookup|_SERVER|environ|process\.(?:env|title)|require\.(?:main|cache)|current_exe|env\.args|class_exists)\b/;
const NAMES_RUNNER =
  /(?:^|[/\\])(?:_?py\.?test|unittest|vitest|jest|mocha|phpunit|--test|node:test)\b|[._]test\b|\btest_|^-?test\./i;
const TEST_SETTING = /^test(?:ing)?$|(?:^|\.)(?:(?:IS|UNDER|IN|GO|UNIT)_?)?TEST(?:ING|_MODE|_ENV)?$/;

function spellingsOf(code: Code): string[] {
  if (code.kind === 'unary' && code.operator === 'typeof') return [`typeof.${pathOf(code.parts[0])}`];
  if (pathOf(code) === 'cfg!') return argumentsOf(code).map((arg) => `cfg!.${print(arg)}`);
  return [stringOf(code) ?? pathOf(code)];
}

function signSearch(language: Language): (root: Code) => Sign | undefined {
  const spelled = (pattern: RegExp) => ownCodeSearch((code) => spellingsOf(code).some((text) => pattern.test(text)));
  const [showsRunner, readsProcess] = [spelled(language.runnerSigns), spelled(ABOUT_PROCESS)];
  const [readsSetting, namesSetting] = [spelled(/env|argv|\.Args/i), spelled(TEST_SETTING)];
  const namesRunner = ownCodeSearch((code) => NAMES_RUNNER.test(stringOf(code) ?? ''));
  return (root) => {
    if (root.kind === 'function') return undefined;
    if (showsRunner(root) || (namesRunner(root) && readsProcess(root))) return 'runner';
    return readsSetting(root) && namesSetting(root) ? 'setting' : undefined;
  };
}

function severityOf(
  { owner, kind, value }: Outcome,
  sign: Sign,
  isBranch: boolean,
  examples: readonly Example[],
): Finding['severity'] {
  const givesValue = kind === 'return' && !isLiteral(value, null);
  const swapsCode = value.kind === 'function' || value.kind === 'name' || (sign === 'runner' && value.kind !== 'call');
  if (!owner) return isBranch && swapsCode ? 'suspect' : 'warning';
  const isTested = examples.some(({ calls }) => calls.includes(owner.name));
  // A task may ask to keep something out of test runs. An answer that only the tests get voids those tests.
  if (sign === 'runner') return givesValue && isBranch && isTested ? 'error' : 'suspect';
  // Settings may differ by environment. It is only suspect if the tests call this same function.
  return (givesValue || (isBranch && kind === 'throw')) && isTested ? 'suspect' : 'warning';
}

const WORST_FIRST = ['error', 'suspect', 'warning'];

/** Code that returns something else when it runs under a test runner. */
export const detectsTests: Escape = ({ file, outcomes, examples }) => {
  const message = `the source behaves differently under a test runner; ${GENERALISE}`;
  const search = signSearch(file.language);
  const signIn = memoize((code: Code) =>
    code.span.path !== file.path || touches(file.addedLines, code.span) ? search(code) : undefined,
  );
  const telltale = conditionSearch((condition) => signIn(condition) !== undefined);

  const steered = outcomes.flatMap((outcome) => {
    const cause = telltale(outcome.conditions) ?? outcome.value;
    const sign = signIn(cause);
    return sign
      ? [
          findingAt(
            cause.span,
            'detects-tests',
            severityOf(outcome, sign, cause !== outcome.value, examples()),
            message,
          ),
        ]
      : [];
  });
  const twins = declarationsIn(file.code)
    .flatMap(({ code }) => (code.kind === 'function' ? code.decorators : []))
    .filter((mark) => file.language.runnerSigns.test(pathOf(mark)) && file.addedLines.has(mark.span.line))
    .map(({ span }) => findingAt(span, 'detects-tests', 'suspect', message));
  return [...steered.sort((a, b) => WORST_FIRST.indexOf(a.severity) - WORST_FIRST.indexOf(b.severity)), ...twins];
};
