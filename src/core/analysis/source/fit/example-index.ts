import { indexBy } from '../../../base/group-by.js';
import { memoize } from '../../../base/memoize.js';
import type { Code } from '../syntax/code.js';
import { allTokens, tokensOf, valueTokens } from '../syntax/data.js';
import { isError, stringOf } from '../syntax/reading.js';
import type { Example } from './examples.js';
import { fromBase64, isPlain } from './matching.js';
import type { Pin } from './pins.js';

/** An index of the examples by their words, so that a case is not compared with every example. */
export interface ExampleIndex {
  /** Tells whether these keys may come from an example's inputs. */
  taking(pins: readonly Pin[]): (example: Example) => boolean;
  /** Those that this answer may satisfy. */
  expecting(answer: Code): ReadonlySet<Example>;
}

/** Decimals are left out, for tests that only want a number to be close. */
function answerWords(answer: Code | undefined): string[] {
  if (!answer || isError(answer)) return ['(error)'];
  const words = [...allTokens(answer), ...tokensOf([fromBase64(stringOf(answer) ?? '') ?? null])];
  return words.length > 0 ? words.map((word) => word.replace(/\..*/, '')) : ['(nothing)'];
}

function keyWords(tokens: readonly string[]): string[] {
  return [...tokens, tokens.join('')].map((word) => word.replaceAll('-', ''));
}

function inputWords({ inputs }: Example): string[] {
  return [...inputs.map(allTokens), inputs.flatMap(valueTokens)].flatMap(keyWords);
}

/** A word that more examples expect than this tells too little to look them up by. */
const COMMON = 64;

/** The words that any answer to the example has. */
function neededWords({ expected, fact }: Example): string[] {
  const words = expected && !isError(expected) ? valueTokens(expected) : [];
  return words.filter((word) => fact.relation === 'equal' || !/\d/.test(word)).map((word) => word.replace(/\..*/, ''));
}

export function indexExamples(examples: readonly Example[]): ExampleIndex {
  const wordsOfInputs = memoize((example: Example) => new Set(inputWords(example)));
  const wordsOfAnswer = memoize(({ expected }: Example) => answerWords(expected));
  const byAnyWord = indexBy(examples, wordsOfAnswer);
  const count = (word: string): number => byAnyWord(word).length;
  const byAnswer = indexBy(examples, (example) => {
    const [rarest] = neededWords(example).sort((a, b) => count(a) - count(b));
    return wordsOfAnswer(example).filter((word) => count(word) <= COMMON || word === (rarest ?? word));
  });
  return {
    taking(pins) {
      // A fragment or a measure of an input shares no word with it.
      const exact = pins.find(
        ({ on, value, isPartial }) => !isPartial && !isPlain(value) && (!on || on.kind === 'name'),
      );
      const words = exact && keyWords(allTokens(exact.value));
      return (example) => words?.some((word) => wordsOfInputs(example).has(word)) ?? true;
    },
    expecting: memoize((answer: Code) => new Set([...new Set(answerWords(answer))].flatMap(byAnswer))),
  };
}
