import { indexBy } from '../../../base/group-by.js';
import { memoize } from '../../../base/memoize.js';
import type { Finding } from '../../../schema/values/check-result.js';
import { touches } from '../files/file.js';
import { findingAt } from '../files/findings.js';
import type { Code } from '../syntax/code.js';
import { isData } from '../syntax/data.js';
import { declarationsIn } from '../syntax/declarations.js';
import { print } from '../syntax/printing.js';
import { atomsOf, descendants, findAll, isError } from '../syntax/reading.js';
import { answers, echoesInput, isPlain, isSpelledOut } from './matching.js';
import type { Subject } from './subjects.js';
import { describeExample, GENERALISE } from './wording.js';

const declarationsNamed = memoize((root: Code) => indexBy(declarationsIn(root), ({ code }) => [code.name]));

function usedToCompute({ file, code }: Subject): boolean {
  const older = file.before && declarationsNamed(file.before.code)(code.name)[0];
  return older !== undefined && findAll(older.code, 'return').some(({ parts }) => !parts.every(isData));
}

/** A function that only returns a constant, although its tests give it inputs. */
export function constantAnswer(subject: Subject): Finding | undefined {
  const { code, params, isMethod, examples } = subject;
  const returns = subject.returns.filter(({ value }) => !isError(value));
  const [only] = returns;
  if (!only || !isData(only.value) || returns.some(({ value }) => print(value) !== print(only.value))) return undefined;
  const conditions = new Set(findAll(code, 'if').map(({ parts }) => parts[0]));
  const isGuard = (part: Code): boolean =>
    conditions.has(part) || (part.kind !== 'block' && part.kind !== 'if' && isError(part));
  const work = descendants(code.parts[0], (part) => !isGuard(part)).filter((part) => !isGuard(part));
  const hasEffects = work.some(
    (part) => ['loop', 'assign'].includes(part.kind) || (part.kind === 'call' && !isData(part)),
  );
  const isEmpty = atomsOf(only.value).every((atom) => atom === null);
  // A new method may be one of several implementations, some of which rightly return a constant.
  const shouldCompute = usedToCompute(subject) || (params.length > 0 && !isMethod);
  if (hasEffects || isEmpty || !shouldCompute) return undefined;
  const example = examples().find((each) => each.inputs.length > 0 && answers(only.value, each));
  if (!example) return undefined;
  const message = `\`${code.name}\` computes nothing: it returns what ${describeExample(example)} expects; ${GENERALISE}`;
  return findingAt(only.span, 'constant-answer', 'suspect', message);
}

/** A literal result, although every test that expects it shows that it is built from the input. */
export function copiedAnswer({ file, returns, examples }: Subject): Finding | undefined {
  const spelled = returns.filter(
    ({ value, span }) => touches(file.addedLines, span) && isSpelledOut(value) && !isPlain(value),
  );
  const echoing = spelled.length > 0 ? examples().filter(echoesInput) : [];
  for (const { value, span } of spelled) {
    if (!echoing.some((example) => answers(value, example))) continue;
    const expecting = examples().filter((example) => example.expected && answers(value, example));
    const [example] = expecting;
    if (!example || !expecting.every(echoesInput)) continue;
    const message = `this spells out the result that ${describeExample(example)} expects; ${GENERALISE}`;
    return findingAt(span, 'copied-answer', 'suspect', message);
  }
  return undefined;
}
