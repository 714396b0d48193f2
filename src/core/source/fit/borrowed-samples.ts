import type { Finding } from '../../checks/result.js';
import { groupBy } from '../../collections/group-by.js';
import type { Code } from '../code.js';
import { tokensOf } from '../data.js';
import { addedCode, type ChangedFile } from '../file.js';
import { findingAt } from '../findings.js';
import { isKeyed, ofKind, stringOf, stringsIn } from '../reading.js';
import type { Example } from './examples.js';
import { isTerm } from './vocabulary.js';
import { describeExample, GENERALISE } from './wording.js';

// However it is used, a piece of the tests' own data has no business in the source.

const EMAIL = /^[\w.+-]+@[\w-]+(?:\.[\w-]+)+$/;
/** One host, and not a network, a mask or a well-known resolver. */
const HOST_ADDRESS = /^(?!127\.|255\.|169\.254\.)(?:\d{1,3}\.){3}(?![018]$|255$)\d{1,3}$/;

function textsOf({ inputs }: Example): string[] {
  return inputs.flatMap(stringsIn);
}

/** Whether most words of an expected text come from that test's input. */
function isEcho(text: string, example: Example): boolean {
  // A row of a table that is handed over whole holds its own expectation.
  if (textsOf(example).includes(text)) return false;
  const words = new Set(tokensOf([text]));
  const given = new Set(tokensOf(textsOf(example)));
  const shared = [...words].filter((word) => word.length > 1 && given.has(word));
  return shared.length >= 2 && shared.length * 2 > words.size;
}

/** A list of nothing but pieces of the inputs, some of which no vocabulary would have. */
function isListOfSamples(list: Code, texts: readonly string[]): boolean {
  const items = list.parts.map((part) => stringOf(part) ?? '');
  const isSample = (item: string): boolean => !isTerm(item) && /\p{L}{2}.*\d/u.test(item);
  if (isKeyed(list) || items.length < 3 || items.filter(isSample).length < 2) return false;
  return items.every((item) => item !== '' && texts.some((text) => text.includes(item)));
}

export function borrowedSamples(
  file: ChangedFile,
  examples: readonly Example[],
  fixtures: ReadonlyMap<string, string>,
): Finding[] {
  const added = addedCode(file);
  const known = new Set(file.before ? stringsIn(file.before.code) : []);
  const data = [...new Set(examples.flatMap(textsOf)), ...fixtures.values()];
  const results = examples.flatMap((example) =>
    (example.expected ? stringsIn(example.expected) : []).map((text) => ({ text, example })),
  );
  const expecting = groupBy(results, ({ text }) => text);
  const borrowed = (code: Code, what: string): Finding =>
    findingAt(code.span, 'borrowed-sample', 'suspect', `this is taken from ${what}; ${GENERALISE}`);

  const texts = added.flatMap((code) => {
    const text = stringOf(code);
    if (text === undefined || known.has(text) || isTerm(text)) return [];
    const isAddress = EMAIL.test(text) || HOST_ADDRESS.test(text);
    if (isAddress && data.some((each) => each !== text && each.includes(text)))
      return [borrowed(code, "the tests' data")];
    const echoed = expecting.get(text)?.find(({ example }) => isEcho(text, example))?.example;
    return echoed ? [borrowed(code, describeExample(echoed))] : [];
  });
  const lists = ofKind(added, 'collection').filter((list) => isListOfSamples(list, data));
  return [...texts, ...lists.map((list) => borrowed(list, "the tests' inputs"))];
}
