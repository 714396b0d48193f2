import { groupBy } from '../../../base/group-by.js';
import type { Code } from '../syntax/code.js';
import { allTokens, tokensOf, valueTokens } from '../syntax/data.js';
import { isError, stringOf } from '../syntax/reading.js';
import type { Example } from './examples.js';
import { fromBase64, isPlain } from './matching.js';
import type { Pin } from './pins.js';

/** An index of the examples by their words, so that a case is not compared with every example. */
export interface ExampleIndex {
  /** Those whose inputs these keys may come from. */
  taking(pins: readonly Pin[]): ReadonlySet<Example>;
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

function indexBy(
  examples: readonly Example[],
  wordsOf: (example: Example) => string[],
): (words: readonly string[]) => Set<Example> {
  const entries = examples.flatMap((example) => [...new Set(wordsOf(example))].map((word) => ({ word, example })));
  const byWord = groupBy(entries, ({ word }) => word);
  return (words) =>
    new Set([...new Set(words)].flatMap((word) => byWord.get(word) ?? []).map(({ example }) => example));
}

export function indexExamples(examples: readonly Example[]): ExampleIndex {
  const all = new Set(examples);
  const byInput = indexBy(examples, inputWords);
  const byAnswer = indexBy(examples, ({ expected }) => answerWords(expected));
  return {
    taking(pins) {
      // A fragment or a measure of an input shares no word with it.
      const exact = pins.find(
        ({ on, value, isPartial }) => !isPartial && !isPlain(value) && (!on || on.kind === 'name'),
      );
      return exact ? byInput(keyWords(allTokens(exact.value))) : all;
    },
    expecting: (answer) => byAnswer(answerWords(answer)),
  };
}
